// Talking to the server. Each reply is JSON with one of `dialog`, `done`, `go`, `odds`, `parts`, `found`, `picture` or `problem`.
// A dialog that asks for more before anything is done comes with `unfinished`.

import { endOfflineWarning, warn } from "./notices.js";

const PATIENCE_MS = 15_000;
const RETRY_WINDOW_MS = 300_000;
// An action that got no reply may still have happened, so trying it again sends the same id.
const unanswered = new Map();

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Safari 16.3 and older leave the pressed button out of a FormData.
export function fieldsOf(forms, submitter) {
  const fields = new URLSearchParams(forms.flatMap((form) => [...new FormData(form)]));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  return fields;
}

export async function ask(url, options = {}) {
  try {
    const signal = options.signal ?? AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { ...options, signal, headers: { "X-Requested-With": "fetch", ...options.headers } });
    endOfflineWarning();
    if (response.ok) return await response.json();
    warn(await response.text());
  } catch {
    warn();
  }
  return null;
}

export async function act(url, body, options = {}) {
  const action = `${url} ${body}`;
  const earlier = unanswered.get(action);
  const id = earlier && Date.now() - earlier.at < RETRY_WINDOW_MS ? earlier.id : newId();
  unanswered.set(action, { id, at: Date.now() });
  const headers = { "Idempotency-Key": id, ...options.headers };
  const reply = await ask(url, { ...options, method: "POST", body, headers });
  if (reply) unanswered.delete(action);
  if (reply && !reply.problem && !reply.unfinished) document.dispatchEvent(new CustomEvent("table:accepted", { detail: url }));
  return reply;
}
