// Agents built on the SDKs of A2A and AG-UI, and a stand-in for a model's API. Each adds its routes to an app.
import {randomUUID} from 'node:crypto';

import express from 'express';

import {inExpress} from './express_models.mjs';
import {form, saved, status} from './script.mjs';

/** @typedef {(app: import('express').Express, origin: string) => Promise<void>} Routes */

/** @type {Routes} */
export async function a2a(app, origin) {
  const {AgentCard, Message, Task, TaskStatusUpdateEvent} = await import('@a2a-js/sdk');
  const {AgentEvent, DefaultRequestHandler, InMemoryTaskStore} = await import('@a2a-js/sdk/server');
  const {agentCardHandler, jsonRpcHandler, UserBuilder} = await import('@a2a-js/sdk/server/express');
  const extension = 'https://a2ui.org/a2a-extension/a2ui/v0.9';
  /** @type {Map<string, number>} */
  const turns = new Map();
  /** @type {import('@a2a-js/sdk/server').AgentExecutor} */
  const executor = {
    async execute({userMessage, taskId, contextId, task, context}, bus) {
      turns.set(contextId, (turns.get(contextId) ?? 0) + 1);
      const {metadata, parts} = Message.toJSON(userMessage);
      const action = [parts[0].data].flat()[0]?.action;
      const facts = [
        `turn=${turns.get(contextId)}`,
        `model=${metadata.a2uiClientDataModel?.surfaces.form.name}`,
        `catalogs=${metadata.a2uiClientCapabilities['v0.9'].inlineCatalogs.length}`,
        `extension=${context.requestedExtensions.includes(extension)}`,
      ];
      const ui = (action ? [saved(action, ...facts)] : form(true)).map(data => ({data, metadata: {mimeType: 'application/a2ui+json'}}));
      const message = {messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{text: 'Here.'}, ...ui]};
      bus.publish(AgentEvent.task(task ?? Task.fromJSON({id: taskId, contextId, status: {state: 'TASK_STATE_SUBMITTED'}})));
      const state = action ? 'TASK_STATE_COMPLETED' : 'TASK_STATE_INPUT_REQUIRED';
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({taskId, contextId, status: {state, message}})));
      bus.finished();
    },
    async cancelTask() {},
  };
  for (const [path, protocolVersion, streaming] of [['/1.0', '1.0', true], ['/0.3', '0.3', true], ['/unstreamed', '1.0', false]]) {
    const card = AgentCard.fromJSON({
      name: 'Forms',
      supportedInterfaces: [{url: `${origin}${path}/rpc`, protocolBinding: 'JSONRPC', protocolVersion}],
      capabilities: {streaming, extensions: [{uri: extension, params: {acceptsInlineCatalogs: true}}]},
    });
    const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
    const legacyCompat = {enabled: protocolVersion === '0.3'};
    // An agent that knows only 0.3 gives the older card, whatever the client asks for.
    if (legacyCompat.enabled) app.use(path, (request, _, next) => (delete request.headers['a2a-version'], next()));
    app.use(`${path}/.well-known/agent-card.json`, agentCardHandler({agentCardProvider: requestHandler, legacyCompat}));
    app.use(`${path}/rpc`, jsonRpcHandler({requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat}));
  }
}

/** @type {Routes} */
export async function ag_ui(app) {
  const {A2UIMiddleware} = await import('@ag-ui/a2ui-middleware');
  const {AbstractAgent} = await import('@ag-ui/client');
  const {RunAgentInputSchema} = await import('@ag-ui/core/schemas');
  const {EventEncoder} = await import('@ag-ui/encoder');
  const {from} = await import('rxjs');
  // The middleware turns an action into a tool's call and result, and a tool's result into snapshots.
  class FormAgent extends AbstractAgent {
    /** @param {import('@ag-ui/core').RunAgentInput} input */
    run({threadId, runId, messages}) {
      const action = messages.at(-2)?.toolCalls?.[0].function.arguments;
      const roles = messages.map(each => each.toolCalls?.[0].function.name ?? each.role);
      const operations = action ? [...form(), saved(JSON.parse(action), ...roles)] : form();
      const [messageId, toolCallId] = [randomUUID(), randomUUID()];
      return from([
        {type: 'RUN_STARTED', threadId, runId},
        {type: 'TEXT_MESSAGE_START', messageId, role: 'assistant'},
        {type: 'TEXT_MESSAGE_CONTENT', messageId, delta: 'He'},
        {type: 'TEXT_MESSAGE_CONTENT', messageId, delta: 're.'},
        {type: 'TEXT_MESSAGE_END', messageId},
        {type: 'TOOL_CALL_START', toolCallId, toolCallName: 'show'},
        {type: 'TOOL_CALL_END', toolCallId},
        {type: 'TOOL_CALL_RESULT', messageId: randomUUID(), toolCallId, content: JSON.stringify({a2ui_operations: operations})},
        {type: 'RUN_FINISHED', threadId, runId},
      ]);
    }
  }
  app.post('/', express.json(), (request, response) => {
    const encoder = new EventEncoder({accept: request.headers.accept});
    response.type(encoder.getContentType());
    new A2UIMiddleware()
      .run(RunAgentInputSchema.parse(request.body), new FormAgent())
      .subscribe({next: event => response.write(encoder.encode(event)), complete: () => response.end()});
  });
}

/** @type {Routes} */
export async function model(app) {
  /** @type {(messages: object[]) => string} */
  const block = messages => `<a2ui-json>${JSON.stringify(messages)}</a2ui-json>`;
  const faulty = block(form()).replace('"Icon"', '"Icno"');
  app.post('/v1/chat/completions', express.json({limit: '1mb'}), (request, response) => {
    const key = request.get('authorization');
    if (key !== 'Bearer sk-right') return void response.status(401).json({error: {message: `Incorrect key: ${key}`}});
    const {messages, model: name} = request.body;
    const last = messages.at(-1).content;
    let answer = last.includes("'Icno'") && name !== 'stubborn' ? `Here.${block(form())}` : faulty;
    if (last.includes('"action"')) answer = block([saved(JSON.parse(last.slice(last.indexOf('{'))).action, `turns=${messages.length}`)]);
    if (name in inExpress) answer = messages[0].content.includes('<a2ui>') ? inExpress[name](last) : 'Nobody taught me Express.';
    if (['endless', 'cut', 'terse'].includes(name)) answer = block([...form(), status('writing')]);
    if (name === 'caller') answer = messages.length === 2 ? '<a2ui>root = Text(gold())</a2ui>' : 'Why ask me?';
    if (name === 'openui') {
      const title = last.includes("'Tagg'") ? 'Tag("Mended")' : 'Tagg("Wrong")';
      answer = `Here.\n\`\`\`openui-lang\nroot = Stack([title])\ntitle = ${title}\n\`\`\``;
    }
    response.type('text/event-stream');
    for (const content of answer.match(/.{1,9}/gs)) {
      response.write(`data: ${JSON.stringify({object: 'chat.completion.chunk', choices: [{index: 0, delta: {content}}]})}\n\n`);
    }
    if (name === 'cut') return void response.end();
    if (name === 'terse') return void response.end('data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\n');
    if (name !== 'endless') response.end('data: [DONE]\n\n');
  });
}
