// Asks now and then whether the game master has answered, and then goes on.

const PAUSE_MS = 1000;

async function look() {
  try {
    const response = await fetch("/door/answered", { signal: AbortSignal.timeout(15000) });
    if (response.status === 401 || (await response.json()) === true) return location.replace("/");
  } catch {
    // The server may be restarting, and the place in the queue outlasts that.
  }
  setTimeout(look, PAUSE_MS);
}

look();
