// Clicks until the match is over. Meanwhile, pauses for the eye take no time. Longer timers watch the connection.
(click) => {
  const later = setTimeout;
  window.setTimeout = (action, milliseconds) => later(action, milliseconds < 2000 ? 0 : milliseconds);
  const playing = setInterval(() => {
    if (!document.querySelector("#table.over")) return click();
    clearInterval(playing);
    window.setTimeout = later;
  }, 20);
}
