// Tells the site which time zone the reader is in, and offers it on forms that ask.
(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  for (const select of document.querySelectorAll("select[data-guess-zone]")) {
    const listed = [...select.options].some((option) => option.value === zone);
    if (listed && !select.value) select.value = zone;
  }
})();
