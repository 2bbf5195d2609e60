/** @import { SavedFile } from "./types.js" */

/** An error from the server. The status is 0 if it did not answer. */
export class ServerError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {SavedFile[]} [saved] the files that a save wrote all the same
   */
  constructor(message, status, saved) {
    super(message);
    this.status = status;
    this.saved = saved;
  }
}

const gone = "The workbench does not answer. If it was stopped, download your edits before you close this page.";

/**
 * Calls the server. The token is in the page's own address.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function post(name, request, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request), signal }).catch((error) => {
    throw signal?.aborted ? error : new ServerError(gone, 0);
  });
  if (response.status === 403) throw new ServerError(gone, 0);
  if (response.ok) return response;
  const { error, saved } = await response.json();
  throw new ServerError(error, response.status, saved);
}

/**
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const call = async (name, request = {}, signal) => (await post(name, request, signal)).json();

/**
 * Calls the server for an answer that comes in parts, one to a line.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(part: any) => void} take
 */
export async function follow(name, request, signal, take) {
  const reader = (await post(name, request, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new ServerError(gone, 0)));
    if (done || signal.aborted) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const part of lines.map((line) => JSON.parse(line))) {
      if (part.error) throw new ServerError(part.error, 500);
      take(part);
    }
  }
}
