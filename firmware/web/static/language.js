// Sentences in the page's language, as rules/language.py makes them.
// A sentence is translated whole. {color} takes a value, and {Color} the same with a capital.

export const LANGUAGE = document.documentElement.lang;
const { messages = {}, forms = [] } = globalThis.TRANSLATIONS ?? {};

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const tr = (sentence, values) => filled(messages[sentence] || sentence, values);

/** {count} is filled in too. */
export function trPlural(one, many, count, values) {
  const form = forms[count < forms.length ? count : 100 + (count % 100)] ?? forms.at(-1);
  return filled(messages[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}

/** For English words that mean two things, such as "right". */
export const trIn = (context, sentence, values) => filled(messages[`${context}|${sentence}`] || sentence, values);

/** word("Direction", "up"). The kinds are the classes of `Word` in the rules. */
export const word = (kind, id) => messages[`${kind}|${id}`] || id;

// British, since ours has no comma before "and".
const joined = (type) => (things) => new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE, { type }).format(things);
export const allOf = joined("conjunction");
export const oneOf = joined("disjunction");

/** For a sentence with elements in it: `append(...withElements(tr("Press {key}."), { key }))`. */
export const withElements = (sentence, elements) => sentence.split(/\{(\w+)\}/).map((part, place) => (place % 2 ? elements[part.toLowerCase()] : part));

function filled(sentence, values = {}) {
  return sentence.replace(/\{(\w+)\}/g, (whole, name) => {
    if (name in values) return values[name];
    return name.toLowerCase() in values ? capitalized(String(values[name.toLowerCase()])) : whole;
  });
}
