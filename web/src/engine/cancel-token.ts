// How the page cancels a search. A busy worker reads no messages, shared memory needs special headers from
// the host, and a terminated worker loses its table and may spin for seconds. But a worker can read a blob's
// address synchronously, and the page can revoke that address at any time.

const CHECK_EVERY_MS = 25;

export function issueCancelToken(): string {
  return URL.createObjectURL(new Blob());
}

export function revokeCancelToken(cancelToken: string): void {
  URL.revokeObjectURL(cancelToken);
}

function isReadable(cancelToken: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", cancelToken, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Tells a revoked token from a browser that can read none. */
function cancelTokensWork(): boolean {
  const cancelToken = issueCancelToken();
  const readable = isReadable(cancelToken);
  revokeCancelToken(cancelToken);
  return readable;
}

/** For the worker: a cheap test of whether the token has been revoked. */
export function watchCancelToken(cancelToken: string): () => boolean {
  let checked = performance.now();
  let revoked = false;
  return () => {
    if (!revoked && performance.now() - checked > CHECK_EVERY_MS) {
      revoked = !isReadable(cancelToken) && cancelTokensWork();
      checked = performance.now();
    }
    return revoked;
  };
}
