// Stand-ins for models that write Express. Each gives its answer to the latest turn.

/** @type {(...statements: string[]) => string} */
const block = (...statements) => `<a2ui>\n${statements.join('\n')}\n</a2ui>`;

/** @type {(turn: string) => Record<string, any>} */
const sentIn = turn => (turn.startsWith('The renderer sent') ? JSON.parse(turn.slice(turn.indexOf('{'))) : {});

/** @type {Record<string, (turn: string) => string>} */
export const inExpress = {
  /** A button whose event changes with each press. The first try is misspelt. */
  counter(turn) {
    /** @type {(type: string, event: string) => string} */
    const button = (type, event) => block('surface("count")', `root = ${type}(Text("Count"), "primary", Event("${event}"))`);
    const {action} = sentIn(turn);
    if (action) return button('Button', `after_${action.name}`);
    return button(turn.includes("'Buton'") ? 'Button' : 'Buton', 'first');
  },

  /** Its server has put the `<think>` into the prompt. From the second turn on it drafts, faultily, before it answers. */
  thinker(turn) {
    const form = block('surface("form")', 'root = Column([TextField("Name", $/name, id="name"), Text($/name)])');
    if (turn === 'first') return form;
    const draft = block('surface("form")', '$/name = "Draft"', 'deleteSurface("form")', 'surface("x")', 'root = Txt()');
    return `Let me try ${draft} No.\n</think>\n${block('surface("note")', 'root = Text("Final")')}`;
  },
};
