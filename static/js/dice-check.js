// Checks a roll's codes and dice in the reader's own browser. docs/help/fair-dice.md has the encodings.
(() => {
  const panel = document.getElementById("dice-check");
  if (!panel) return;
  const form = panel.querySelector("form");
  const verdict = panel.querySelector("[data-verdict]");
  const findings = panel.querySelector("[data-findings]");
  const part = (name) => panel.querySelector(`[data-${name}]`);

  const utf8 = (text) => new TextEncoder().encode(text);
  const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const sha256 = (text) => crypto.subtle.digest("SHA-256", utf8(text));
  const netstring = (text) => `${utf8(text).length}:${text},`;
  const figure = (number) => number.toLocaleString("en-GB");

  async function hmac(secret, text) {
    const key = await crypto.subtle.importKey("raw", utf8(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    return crypto.subtle.sign("HMAC", key, utf8(text));
  }

  // Written out by hand, since an object puts keys like "10" first. Keys go by code point, as their UTF-8 does.
  function canonical(value) {
    if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
    if (value === null || typeof value !== "object") return JSON.stringify(value);
    const keys = Object.keys(value).sort((a, b) => (hex(utf8(a)) < hex(utf8(b)) ? -1 : 1));
    return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
  }

  async function* bytesFrom(seed) {
    for (let block = 0; ; block++) yield* new Uint8Array(await sha256(`${seed}:${block}`));
  }

  // Each finding is whether it holds, what to say if so, and what to say if not.
  async function proofFindings({ proof, bout: { seed, ...bout } }) {
    const { secret, words } = proof;
    const given = bout.sides.flat().flatMap(({ name }, index) => (words[index] ? [`${name}: “${words[index]}”`] : []));
    const onPage = document.getElementById("check").textContent;
    return [
      [
        hex(await sha256(secret)) === proof.commitment && onPage.includes(proof.commitment),
        "The secret is the one behind the commitment.",
        "The secret isn't the one behind the commitment.",
      ],
      [
        hex(await hmac(secret, canonical(bout))) === proof.lock_code && onPage.includes(proof.lock_code),
        "The sheets and rules are the ones behind the lock code.",
        "The sheets, the rules or the secret don't fit the lock code.",
      ],
      [
        hex(await sha256(["legion-seed-1", secret, ...words].map(netstring).join(""))) === seed,
        given.length ? `The secret and the lucky words make the seed. ${given.join("; ")}.` : "The secret makes the seed. No lucky word was given.",
        "The secret and the lucky words don't make the seed.",
      ],
    ];
  }

  async function seedFinding({ bout, result: { dice } }) {
    const bytes = bytesFrom(bout.seed);
    for (const [index, [sides, value]] of dice.entries()) {
      if (!(Number.isInteger(sides) && sides >= 1 && sides <= 256)) return [false, "", `Die ${figure(index + 1)} can't have ${sides} sides.`];
      let byte;
      do byte = (await bytes.next()).value;
      while (byte >= 256 - (256 % sides));
      const due = (byte % sides) + 1;
      if (value !== due) return [false, "", `Die ${figure(index + 1)} shows ${value}, but the seed gives ${due}.`];
    }
    return [true, `All ${figure(dice.length)} dice come from the seed.`];
  }

  // A sound file would prove little if the play-by-play showed other dice.
  function pageFinding({ result: { dice } }) {
    const before = Number(panel.dataset.diceBefore);
    const shown = Array.from(document.querySelectorAll(".lines .die b"), (face) => [
      Number(face.previousSibling.textContent.match(/d(\d+) $/)[1]),
      face.textContent === "00" ? 100 : Number(face.textContent),
    ]);
    const wrong = shown.findIndex((die, index) => String(die) !== String(dice[before + index]));
    return [wrong < 0, "The play-by-play on this page shows those dice.", `Die ${figure(before + wrong + 1)} is different in the play-by-play.`];
  }

  function notedFindings({ proof, after_void: isAfterVoid }) {
    const excuses = {
      commitment: isAfterVoid ? " This roll followed a void, so it has a fresh secret: check the voided roll too." : "",
      lock_code: " A substitution, a filed list, a ruling, a second lock or a void changes it, and the show's log should say so.",
    };
    return Array.from(form.querySelectorAll("input"))
      .filter((box) => box.value.trim())
      .map((box) => {
        const what = box.name.replace("_", " ");
        const code = box.value.toLowerCase().replace(/^.*:|[^\p{L}\p{N}]/gu, "");
        if (!/^[0-9a-f]{64}$/.test(code)) throw new RangeError(`That isn't a whole ${what}: it has 64 characters, from 0 to 9 and a to f.`);
        return [code === proof[box.name], `The ${what} is the one that you noted.`, `The ${what} isn't the one that you noted.${excuses[box.name]}`];
      });
  }

  // The page, not the file, says whether there should be a proof.
  async function findingsFor(match) {
    const dice = [await seedFinding(match), pageFinding(match)];
    return form ? [...(await proofFindings(match)), ...dice, ...notedFindings(match)] : dice;
  }

  function report(words, found = [], hasPassed = false) {
    verdict.textContent = words;
    findings.replaceChildren(
      ...found.map(([holds, yes, no]) => Object.assign(document.createElement("li"), { className: holds ? "holds" : "fails", textContent: holds ? yes : no })),
    );
    part("limits").hidden = !hasPassed;
    if (form) part("unnoted").hidden = Array.from(form.querySelectorAll("input")).every((box) => box.value.trim());
  }

  async function check() {
    panel.classList.add("asked");
    if (!crypto.subtle) {
      if (form) form.hidden = true;
      return report("Your browser can't check it here: it keeps its hashing for HTTPS, and this page came over plain HTTP.");
    }
    report("Checking…");
    const reply = await fetch(panel.dataset.match).catch(() => null);
    if (!reply?.ok) return report(`Nothing was checked: the match couldn't be fetched${reply ? ` (error ${reply.status})` : ""}. Try again in a minute.`);
    try {
      const found = await findingsFor(await reply.json());
      const hasPassed = found.every(([holds]) => holds);
      report(hasPassed ? "The dice check out." : "This match fails the check.", found, hasPassed);
    } catch (error) {
      report(error instanceof RangeError ? error.message : "This match fails the check: part of its record is missing or unreadable.");
    }
  }

  document.querySelector('a[href="#dice-check"]').addEventListener("click", check);
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  if (location.hash === "#dice-check") check();
})();
