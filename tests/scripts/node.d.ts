// The little of Node.js that the examples use, for the type checker.
declare module "readline" {
  export function createInterface(options: { input: unknown }): {
    on(event: "line", take: (line: string) => void): void;
  };
}
declare const process: { stdin: unknown };
