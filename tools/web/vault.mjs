// What the browser keeps: each game's key, last signature and lines, and the houses' keys. A transaction that writes
// is also the lock among this browser's windows; Web Locks are not there over plain HTTP.
import { Trouble } from "./trouble.mjs";

const STORES = ["games", "lines", "houses"];

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openVault() {
  const request = indexedDB.open("blackjack", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

/**
 * Its result comes only once all that it wrote is on the disk. `work` may wait for nothing but the stores.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<string, IDBObjectStore>) => Promise<Result>} work
 */
async function transact(mode, work) {
  try {
    const transaction = (await (opened ??= openVault())).transaction(STORES, mode, { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    return (await Promise.all([work(stores), committed]))[0];
  } catch (error) {
    opened = undefined;
    throw error instanceof Trouble ? error : new Trouble({ code: "cannot_store", detail: String(error) });
  }
}

/** @type {(games: IDBObjectStore, id: string) => Promise<KeptGame>} */
async function gameIn(games, id) {
  const game = await resultOf(games.get(id));
  if (!game) throw new Trouble({ code: "not_here" });
  return game;
}

/** @type {(id: string, after: number) => IDBKeyRange} */
const linesAfter = (id, after) => IDBKeyRange.bound([id, after + 1], [id, Infinity]);

export const vault = {
  /** @returns {Promise<KeptGame[]>} */
  games: () => transact("readonly", ({ games }) => resultOf(games.getAll())),

  /** @type {(server: string) => Promise<string | undefined>} */
  knownHouse: (server) => transact("readonly", ({ houses }) => resultOf(houses.get(server))),

  /** @type {(server: string, house: string) => Promise<unknown>} */
  rememberHouse: (server, house) => transact("readwrite", ({ houses }) => resultOf(houses.put(house, server))),

  /** It fails if the id is taken, so that a house cannot wipe out a game by giving its id again.
   * @type {(game: KeptGame, start: string) => Promise<unknown>} */
  add: (game, start) =>
    transact("readwrite", async ({ games, lines }) => {
      games.add(game, game.id);
      lines.add(start, [game.id, 1]);
    }),

  /** @type {(id: string, after: number) => Promise<{game: KeptGame, lines: string[]}>} */
  read: (id, after) =>
    transact("readonly", async ({ games, lines }) => ({
      game: await gameIn(games, id),
      lines: await resultOf(lines.getAll(linesAfter(id, after))),
    })),

  /** No other window reads or writes the game meanwhile.
   * @type {(id: string, change: (game: KeptGame) => void) => Promise<KeptGame>} */
  change: (id, change) =>
    transact("readwrite", async ({ games }) => {
      const game = await gameIn(games, id);
      change(game);
      games.put(game, id);
      return game;
    }),

  /** Adds the lines that are not there yet, and gives those that another window had added.
   * @type {(id: string, after: number, texts: string[], standing: Standing) => Promise<string[]>} */
  append: (id, after, texts, standing) =>
    transact("readwrite", async ({ games, lines }) => {
      const game = await gameIn(games, id);
      const there = await resultOf(lines.getAll(linesAfter(id, after)));
      texts.forEach((text, index) => index < there.length || lines.add(text, [id, after + index + 1]));
      if (standing.seq > game.standing.seq) games.put({ ...game, standing }, id);
      return there;
    }),
};
