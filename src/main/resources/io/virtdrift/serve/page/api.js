// Calls the daemon's API, and says in plain words why a call failed.

const TIMEOUT_MILLIS = 8000;

export class Unanswered extends Error {}

/** Null for 404. The address is rebuilt because fetch refuses one that carries a password. */
export async function get(path) {
  const url = new URL(`api/v1/${path}`, location.origin + location.pathname);
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) }).catch(silent);
  if (response.status === 404) return null;
  if ([401, 403].includes(response.status)) throw new Unanswered("virtdrift no longer accepts this login");
  if (!response.ok) throw new Unanswered(`virtdrift, or a proxy before it, answers with error ${response.status}`);
  return response.json().catch(silent);
}

/** For what always exists. */
export async function need(path) {
  return (await get(path)) ?? foreign();
}

function silent(failure) {
  if (failure instanceof SyntaxError) foreign();
  throw new Unanswered(failure.name === "TimeoutError" ? "virtdrift does not answer in time" : "virtdrift does not answer");
}

function foreign() {
  throw new Unanswered("Something other than virtdrift answers at this address");
}
