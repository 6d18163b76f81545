// What every test agent says: a form, and then what it was told.

/** @typedef {Record<string, any>} Json */

/** @type {(kind: string, body: Json) => Json} */
const message = (kind, body) => ({version: 'v0.9', [kind]: {surfaceId: 'form', ...body}});

/** @type {(text: string) => Json} */
export const status = text => message('updateDataModel', {path: '/status', value: text});

/** @type {(sendDataModel?: boolean) => Json[]} */
export const form = (sendDataModel = false) => [
  message('createSurface', {catalogId: 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json', sendDataModel}),
  message('updateComponents', {
    components: [
      {id: 'root', component: 'Column', children: ['status', 'name', 'save']},
      {id: 'status', component: 'Text', text: {path: '/status'}},
      {id: 'name', component: 'TextField', label: 'Name', value: {path: '/name'}},
      {id: 'save', component: 'Button', child: 'icon', action: {event: {name: 'save', context: {name: {path: '/name'}}}}},
      {id: 'icon', component: 'Icon', name: 'check'},
    ],
  }),
  status('ready'),
];

/** @type {(action: Json, ...more: unknown[]) => Json} */
export const saved = (action, ...more) => status([action.name, action.context.name, ...more].join(' '));

/** Prints each request on a line, for the test to read. @type {import('express').RequestHandler} */
export const noteRequest = ({method, headers, body}, _, next) => {
  console.log(JSON.stringify({method, headers, body}));
  next();
};

/** @type {(value: unknown) => string} */
export const event = value => `data: ${JSON.stringify(value)}\n\n`;

/** @type {(messages: Json[]) => string} */
export const lines = messages => messages.map(each => JSON.stringify(each) + '\n').join('');
