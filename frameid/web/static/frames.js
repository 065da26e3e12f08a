// Frames: search the lexicon, and read a frame's roles, units and relations.

import { address, get, note } from "./api.js";
import { count, debounced, empty, failure, h, live, named } from "./dom.js";
import { frameLink } from "./marks.js";

const RELATIONS = {
  Inheritance: ["Is a kind of", "Has the kinds"],
  Using: ["Uses", "Is used by"],
  Subframe: ["Is a part of", "Has the parts"],
  Perspective_on: ["Is a perspective on", "Has the perspectives"],
  Precedes: ["Follows", "Precedes"],
  Causative_of: ["Has the causative", "Is the causative of"],
  Inchoative_of: ["Has the inchoative", "Is the inchoative of"],
  See_also: ["See also", "See also"],
};
const ROLE_KINDS = {
  Core: "Core roles",
  "Core-Unexpressed": "Core roles that heirs need not express",
  Peripheral: "Peripheral roles",
  "Extra-Thematic": "Extra-thematic roles",
};
export const PARTS_OF_SPEECH = { v: "verb", n: "noun", a: "adjective", adv: "adverb" };

const listed = (items) => items.map((item, at) => [at > 0 && ", ", item]);
const terms = (groups, content) =>
  h(
    "dl.terms",
    [...groups].map(([name, items]) => [h("dt", name), h("dd", content(items))]),
  );

function details(frame) {
  const isParent = (link) => link.parent === frame.frame;
  const relation = (link) => (RELATIONS[link.kind] ?? [`${link.kind}: parent`, `${link.kind}: child`])[+isParent(link)];
  const tag = ([lu]) => PARTS_OF_SPEECH[lu.split(".").at(-1)] ?? "other";
  const roleNames = new Set(frame.roles.map((role) => role.name));
  const definition = frame.definition.split(/(\w+)/).map((word) => (roleNames.has(word) ? h("b", word) : word));
  return [
    h("h1", named(frame.frame)),
    h("p.lead", definition),
    [...Map.groupBy(frame.roles, (role) => role.core_type)].map(([kind, roles]) =>
      h(
        "details.part",
        { open: kind === "Core" },
        h("summary", ROLE_KINDS[kind], h("small", roles.length)),
        h(
          "dl.terms",
          roles.map((role) => [h("dt", named(role.name)), h("dd", role.definition)]),
        ),
      ),
    ),
    h(
      "details.part",
      { open: true },
      h("summary", "Words that evoke it", h("small", frame.units.length)),
      frame.units.length
        ? terms(Map.groupBy(frame.units, tag), (units) =>
            units.map(([lu, title]) =>
              h("a.chip", { title, href: address("frames", { q: lu, name: frame.frame }) }, lu),
            ),
          )
        : h("p.muted", "None. This frame only joins other frames together."),
    ),
    frame.relations.length > 0 &&
      h(
        "details.part",
        { open: true },
        h("summary", "Related frames", h("small", frame.relations.length)),
        terms(Map.groupBy(frame.relations, relation), (links) =>
          listed(links.map((link) => frameLink(isParent(link) ? link.child : link.parent))),
        ),
      ),
  ];
}

export async function framesScreen({ query }) {
  const input = h("input", {
    type: "search",
    value: query.q,
    "aria-label": "Search frames",
    placeholder: "A topic, a word or a frame",
    "data-key": "search",
    autofocus: !query.name,
  });
  const results = h("div.scroll", { "data-key": "results" });
  const search = live(results, async () => {
    const q = input.value;
    const frames = await get("frames", { q });
    if (!frames.length)
      return empty("Nothing found", "No frame’s name, definition or words hold that. Try fewer or plainer words.");
    return [
      h("p.muted.tally", { role: "status" }, count(frames.length, "frame")),
      frames.map(({ frame, definition, units }) =>
        h(
          "a.hit",
          {
            href: address("frames", { q, name: frame }),
            "aria-current": frame === query.name && "true",
            "data-key": `hit ${frame}`,
          },
          h("b", frame),
          h("span", units.length > 0 && h("em", `${units.slice(0, 4).join(", ")} · `), definition),
        ),
      ),
    ];
  });
  const searchSoon = debounced(() => input.isConnected && search(), 150);
  input.addEventListener("input", () => {
    // At once: later, it could replace the address of a result that was clicked meanwhile.
    note(address("frames", { q: input.value, name: query.name }));
    searchSoon();
  });
  const topics = listed(
    ["war", "money", "illness", "travel"].map((q) => h("a", { href: address("frames", { q }) }, q)),
  );
  const [frame] = await Promise.all([
    query.name
      ? get("frame", { name: query.name }).then(details, failure)
      : [
          h("h1", "Frames"),
          h(
            "p.lead",
            "Each frame is a kind of situation, with its roles and the words that evoke it. Choose one, or search for a topic such as ",
            topics,
            ".",
          ),
        ],
    search(),
  ]);
  return h(
    query.name ? "div.page.split.chosen" : "div.page.split",
    h("aside.card.finder", input, results),
    h("article.entry", frame),
  );
}
