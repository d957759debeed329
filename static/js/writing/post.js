const PATIENCE = 30_000;

/** Post fields, and give back the status and any JSON. Status 0 means that no reply came. */
export async function post(url, fields, patience = PATIENCE) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  // From the cookie, since logging in again in another tab changes it.
  const headers = { "X-CSRFToken": currentToken(), Accept: "application/json" };
  try {
    const reply = await fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout(patience) });
    return { ...(await reply.json().catch(() => ({}))), status: reply.status };
  } catch {
    return { status: 0 };
  }
}

export function currentToken() {
  const inCookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  return inCookie ?? document.querySelector("[name=csrfmiddlewaretoken]").value;
}
