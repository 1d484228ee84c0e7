// Talking to the server. Every address begins with the launch link's token, as this file's does.

const BASE = new URL("..", import.meta.url);

/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.stale = status === 409;
  }
}

export class Unreachable extends Error {
  message =
    "capgauge is not answering. Keep this tab open and run capgauge review again: " +
    "what you typed is kept, and will be saved.";
}

export const address = (path) => new URL(path, BASE).href;

export const videoPath = (id, part) => `api/videos/${encodeURIComponent(id)}/${part}`;

export async function respond(method, path, body) {
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body, wellFormed);
  const response = await fetch(address(path), { method, body: sent }).catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Refusal(
    isJson ? (await response.json()).error : await response.text(),
    response.status,
  );
}

export const call = async (method, path, body) => (await respond(method, path, body)).json();

export const get = (path) => call("GET", path);

export async function upload(method, path, file, options = {}) {
  // Sending a folder, or a file that has gone, would fail just as if the server were down.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("The browser cannot read it. If it is a folder, choose the files in it.");
    });
  return call(method, `${path}?${new URLSearchParams({ name: file.name, ...options })}`, file);
}

const wellFormed = (key, value) =>
  typeof value === "string" ? (value.toWellFormed?.() ?? value) : value;
