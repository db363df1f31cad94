// How the page cancels a search. A busy worker reads no messages, shared memory needs special headers from
// the host, and a terminated worker loses its table and may spin for seconds. But a worker can read a blob's
// address synchronously, and the page can revoke that address at any time.

const CHECK_EVERY_MS = 25;

export function issueTicket(): string {
  return URL.createObjectURL(new Blob());
}

export function revokeTicket(ticket: string): void {
  URL.revokeObjectURL(ticket);
}

function isReadable(ticket: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Tells a revoked ticket from a browser that can read none. */
function ticketsWork(): boolean {
  const ticket = issueTicket();
  const readable = isReadable(ticket);
  revokeTicket(ticket);
  return readable;
}

/** For the worker: a cheap test of whether the ticket has been revoked. */
export function watchTicket(ticket: string): () => boolean {
  let checked = performance.now();
  let revoked = false;
  return () => {
    if (!revoked && performance.now() - checked > CHECK_EVERY_MS) {
      revoked = !isReadable(ticket) && ticketsWork();
      checked = performance.now();
    }
    return revoked;
  };
}
