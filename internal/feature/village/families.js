// Browses the village in the page. It draws one family and one batch of matches
// at a time, so a large village costs no more to show than a small one.

/** @typedef {{id: number, from: number, until?: number}} Bond */
/**
 * @typedef {object} Villager
 * @property {number} id
 * @property {string} forename
 * @property {string} surname
 * @property {number} birth_year
 * @property {number} [death_year]
 * @property {string} [death_cause]
 * @property {number} age
 * @property {string} mbti
 * @property {string} job
 * @property {number} [mother_id]
 * @property {number} [father_id]
 * @property {number[]} [children_ids]
 * @property {Bond[]} [marriages]
 * @property {Bond[]} [friends]
 * @property {{year: number, kind: string, part: string}[]} [wounds]
 * @property {{question: string, answer: string}[]} dialogue
 */

const batch = 100;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @returns {Promise<Villager[]>} */
async function unpack() {
  const text = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).json()).villagers;
}

const villagers = await unpack();
const byID = new Map(villagers.map((p) => [p.id, p]));

/** @param {Villager} p */
const fullName = (p) => `${p.forename} ${p.surname}`;
/** @param {Villager} p */
const lifespan = (p) => `born ${p.birth_year}` + (p.death_year ? `, died ${p.death_year}` : "");
/** Lets "zoe" find Zoë. @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
/** @param {(number | undefined)[]} ids */
const people = (ids) => [...new Set(ids)].flatMap((id) => byID.get(id ?? 0) ?? []);
/** @param {Villager} p */
const parents = (p) => people([p.mother_id, p.father_id]);
/** @param {Villager} p */
const children = (p) => people(p.children_ids ?? []);

/** @param {Villager} p */
function link(p, detail = `${lifespan(p)}, ${p.job}`) {
  const className = p.death_year ? "person dead" : "person";
  return element("a", { href: `#villager-${p.id}`, className }, element("span", {}, fullName(p)), element("small", {}, detail));
}

/** @param {Bond[]} bonds */
function bondLinks(bonds = []) {
  return bonds.flatMap((b) => people([b.id]).map((p) => link(p, b.until ? `from ${b.from} to ${b.until}` : `since ${b.from}`)));
}

/** @param {Villager} p */
function portrait(p) {
  /** @param {Villager[]} all */
  const links = (all) => [...new Set(all)].filter((other) => other !== p).map((other) => link(other));
  const kin = Object.entries({
    Grandparents: links(parents(p).flatMap(parents)),
    Parents: links(parents(p)),
    Siblings: links(parents(p).flatMap(children)),
    Married: bondLinks(p.marriages),
    Children: links(children(p)),
    Grandchildren: links(children(p).flatMap(children)),
    Friends: bondLinks(p.friends),
  }).filter(([, all]) => all.length > 0);
  const fate = `aged ${p.age}` + (p.death_year ? ` (${p.death_cause})` : "");
  const wounds = p.wounds?.map((w) => `${w.part} (${w.kind}, ${w.year})`).join(", ");
  return [
    element("h3", { tabIndex: -1 }, fullName(p)),
    element("p", { className: "muted" }, `#${p.id}, ${p.job}, ${p.mbti}, ${lifespan(p)}, ${fate}`),
    element("dl", { className: "kin" }, ...kin.flatMap(([title, all]) => [element("dt", {}, title), element("dd", {}, ...all)])),
    element("dl", {}, ...p.dialogue.flatMap((line) => [element("dt", {}, line.question), element("dd", {}, line.answer)])),
    element("p", { className: "muted" }, wounds ? `Wounds: ${wounds}` : ""),
  ];
}

const search = document.createElement("input");
Object.assign(search, { type: "search", placeholder: "Name, job, type or #id", ariaLabel: "Find a villager" });
const livingOnly = Object.assign(document.createElement("input"), { type: "checkbox" });
const count = element("p", { className: "muted", role: "status" });
const list = element("div", { className: "matches" });
const more = element("button", { type: "button" }, "Show more");
const family = element("div", {});
const index = villagers.map((p) => fold(`${fullName(p)} ${p.job} ${p.mbti}`));
const opening = villagers.find((p) => p.mother_id && p.children_ids && !p.death_year) ?? villagers[0];
let matches = villagers;
let shown = opening;

function markShown() {
  for (const a of list.querySelectorAll("a")) a.ariaCurrent = a.hash === `#villager-${shown.id}` ? "true" : null;
}

function showMore() {
  const listed = list.childElementCount;
  list.append(...matches.slice(listed, listed + batch).map((p) => link(p)));
  markShown();
  more.style.display = list.childElementCount < matches.length ? "" : "none";
}

function find() {
  const words = fold(search.value).split(/\s+/);
  matches = villagers.filter((p, i) => !(livingOnly.checked && p.death_year) && words.every((word) => index[i].includes(word) || word === `#${p.id}`));
  count.textContent = `${matches.length} of ${villagers.length} villagers`;
  list.replaceChildren();
  showMore();
}

// A link to a section keeps the villager. Going back to the bare address does not.
function showLinked() {
  const linked = byID.get(Number(location.hash.replace("#villager-", "")));
  shown = linked ?? (location.hash ? shown : opening);
  family.replaceChildren(...(shown ? portrait(shown) : ["Nobody is left."]));
  markShown();
  return linked;
}

search.oninput = livingOnly.onchange = find;
more.onclick = showMore;
addEventListener("hashchange", () => showLinked() && family.querySelector("h3")?.focus());
find();
showLinked();
const stage = document.getElementById("stage");
stage?.classList.add("ready");
stage?.replaceChildren(element("div", {}, search, element("label", {}, livingOnly, " Living only"), count, list, more), family);

export {};
