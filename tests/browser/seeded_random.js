// Makes a page's keys and nonces follow from a seed. The tab's name carries the state from page to page.
(seed) => {
  crypto.getRandomValues = (bytes) => {
    let state = Number(window.name) || seed;
    for (let index = 0; index < bytes.length; index++) bytes[index] = (state = (state * 48271) % 2147483647) >> 8;
    window.name = String(state);
    return bytes;
  };
}
