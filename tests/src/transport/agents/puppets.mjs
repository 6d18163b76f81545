// An A2A agent and an AG-UI agent that do what the user's words say, and note their requests.
import express from 'express';

import {event, form, noteRequest} from './script.mjs';

/** @typedef {import('./script.mjs').Json} Json */

/** The words name the task, and how it goes. @type {import('./protocols.mjs').Routes} */
export async function a2a_puppet(app, origin) {
  app.get('/:kind/.well-known/agent-card.json', ({params: {kind}}, response) => {
    const supportedCatalogIds = kind === 'knowing' ? [form()[0].createSurface.catalogId] : [];
    const extensions = [{uri: 'https://a2ui.org/a2a-extension/a2ui/v0.9', params: {acceptsInlineCatalogs: true, supportedCatalogIds}}];
    response.json({
      supportedInterfaces: [{url: `${origin}/${kind}`, protocolBinding: 'JSONRPC', protocolVersion: '1.0'}],
      capabilities: {streaming: kind !== 'whole', extensions},
    });
  });
  app.post('/small', express.json({limit: '4kb'}));
  app.post('/:kind', express.json(), noteRequest, ({body: {id, method, params}}, response) => {
    const taskId = params.id ?? params.message.parts[0].text;
    /** @type {(state: string, ...parts: Json[]) => Json} */
    const task = (state, ...parts) => ({id: taskId, status: {state: `TASK_STATE_${state}`}, artifacts: [{artifactId: 'a', parts}]});
    /** @type {(append: boolean, ...parts: Json[]) => Json} */
    const chunk = (append, ...parts) => ({artifactUpdate: {taskId, append, artifact: {artifactId: 'a', parts}}});
    const completed = {statusUpdate: {taskId, status: {state: 'TASK_STATE_COMPLETED'}}};
    const ui = {data: form(), mediaType: 'application/a2ui+json'};
    /** @type {(...results: Json[]) => boolean} */
    const stream = (...results) => response.type('text/event-stream').write(results.map(result => event({jsonrpc: '2.0', id, result})).join(''));
    /** @type {(member: Json) => void} */
    const answer = member => void response.json({jsonrpc: '2.0', id, ...member});

    if (method === 'SendMessage') return answer({result: {task: task('WORKING', {text: 'One'})}});
    if (method === 'CancelTask') return answer({result: task('CANCELED')});
    if (method !== 'SendStreamingMessage' && taskId === 'lost') return answer({error: {code: -32001, message: 'No such task'}});
    if (method === 'GetTask') return answer({result: taskId === 'stuck' ? task('WORKING') : task('COMPLETED', {text: 'One two three.'}, ui)});
    if (method === 'SubscribeToTask' && taskId !== 'cut') return answer({error: {code: -32004, message: 'It has ended'}});
    if (method === 'SubscribeToTask') stream({task: task('WORKING', {text: 'One'}, {text: ' two'})}, chunk(true, {text: ' three.'}, ui), completed);
    else if (taskId === 'twice') stream({task: task('WORKING', ui)}, chunk(true, ui), completed);
    else stream({task: task('WORKING')}, chunk(false, taskId === 'endless' ? ui : {text: 'One'}));
    if (taskId !== 'endless') response.end();
  });
}

/** The first words are a JSON array of runs, each an array of events. @type {import('./protocols.mjs').Routes} */
export async function ag_ui_puppet(app) {
  const {RunAgentInputSchema} = await import('@ag-ui/core/schemas');
  const formArguments = JSON.stringify({surfaceId: 'form', components: form()[1].updateComponents.components});
  let runs = 0;
  app.post('/', express.json(), noteRequest, ({body}, response) => {
    const {messages} = RunAgentInputSchema.parse(body);
    /** @type {Json[]} */
    const events = JSON.parse(messages[0].content, (_, value) => (value === 'FORM' ? formArguments : value))[runs++];
    const ending = events.at(-1)?.type.startsWith('RUN_') ? [] : [{type: 'RUN_FINISHED'}];
    response.type('text/event-stream').end([{type: 'RUN_STARTED'}, ...events, ...ending].map(event).join(''));
  });
}
