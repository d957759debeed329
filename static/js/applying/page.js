// What the application's scripts share.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const dataIn = (id) => JSON.parse(document.getElementById(id).textContent);

// Resolves to the reply's JSON, or rejects with words for the handler.
export async function post(form, address, body) {
  // Logging in again, in another tab, changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token) form.elements.csrfmiddlewaretoken.value = token;
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  const headers = { "X-Requested-With": "fetch" };
  const reply = await fetch(address, { method: "POST", body, headers }).catch(() => null);
  if (reply?.status === 401) throw new Error(await reply.text());
  if (reply?.status === 413) throw new Error("That is too large to send.");
  if (!reply?.ok) throw new Error("The site can't be reached just now.");
  return reply.json();
}
