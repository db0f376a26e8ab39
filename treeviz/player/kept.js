// What a browser keeps for us. Storage may be full or forbidden, and then it keeps nothing.

export function kept(key, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(`treeviz ${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(`treeviz ${key}`, JSON.stringify(value));
  } catch {}
}
