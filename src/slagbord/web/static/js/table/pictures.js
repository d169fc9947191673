// Sends a chosen picture to the server, which answers with its id.

import { warn } from "../notices.js";
import { ask } from "../requests.js";

const PATIENCE_MS = 120_000;

// The file input has the limit and its refusal, from the macro `picture_input`. Gives null after a warning.
export async function sendPicture(input, file, url = "/table/pictures") {
  if (file.size > Number(input.dataset.mostBytes)) return warn(input.dataset.tooLarge) ?? null;
  const reply = await ask(url, { method: "POST", body: file, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (reply?.problem) warn(reply.problem);
  return reply?.picture ?? null;
}
