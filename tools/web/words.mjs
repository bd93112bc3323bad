// What the table says, in the language that is chosen.
import { isJapanese } from "../../store/report/assets/settings.mjs";
import { TABLE_ENGLISH } from "./english.mjs";
import { TABLE_JAPANESE } from "./japanese.mjs";

export const tableWords = () => (isJapanese() ? TABLE_JAPANESE : TABLE_ENGLISH);
