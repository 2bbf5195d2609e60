/** The server refused, failed or did not answer. */
export class ServerError extends Error {}

const gone = "The playtest does not answer. If it was stopped, start it again and open its new address. Finished episodes are saved.";

/**
 * Calls the server. The token is in the page's own address.
 * @param {string} name
 * @param {object} [request]
 * @returns {Promise<any>}
 */
export async function call(name, request = {}) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request) }).catch(() => null);
  if (!response || response.status === 403 || response.status === 404) throw new ServerError(gone);
  const answer = await response.json();
  if (!response.ok) throw new ServerError(answer.error);
  return answer;
}
