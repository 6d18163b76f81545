// A model's server that answers from a script, and refuses the histories that the providers refuse.
import express from 'express';

import {event, noteRequest} from './script.mjs';

/** @typedef {import('./script.mjs').Json} Json */

/** @type {(body: Json) => string | undefined} */
function faultOf({messages, tools, grammar}) {
  if (tools && grammar) return 'Cannot use custom grammar constraints with tools.';
  if (tools?.length === 0) return "'tools' must not be empty.";
  const open = new Set();
  for (const [i, message] of messages.entries()) {
    if (message.role === 'tool') {
      if (!open.delete(message.tool_call_id)) return 'A tool message must answer a call.';
      continue;
    }
    if (open.size > 0) return 'Each tool call must be answered.';
    if (message.role === messages[i - 1]?.role) return 'Roles must alternate.';
    if (message.role === 'user' && messages[i - 1].role === 'tool') return "Unexpected role 'user' after role 'tool'";
    if (!message.content && !message.tool_calls) return 'A message must have content.';
    for (const call of message.tool_calls ?? []) {
      JSON.parse(call.function.arguments);
      open.add(call.id);
    }
  }
  return open.size > 0 ? 'Each tool call must be answered.' : undefined;
}

/** As OpenAI streams them: the id and the name first, and then the arguments in pieces. @type {(calls: Json[], turn: number) => Json[]} */
const callDeltas = (calls, turn) =>
  calls.flatMap(([name, args], index) => [
    {tool_calls: [{index, id: `call_${turn}_${index}`, type: 'function', function: {name, arguments: ''}}]},
    ...JSON.stringify(args).match(/.{1,5}/gs).map(piece => ({tool_calls: [{index, function: {arguments: piece}}]})),
  ]);

/**
 * The model's name is a JSON array of answers, of which the last is repeated. One is a text, or has any of `text`,
 * `calls`, `deltas`, `finish`, `error` (within the stream) and `hangs`, or else `status`, `body` and `headers`.
 * @type {import('./protocols.mjs').Routes}
 */
export async function model_puppet(app) {
  let count = 0;
  app.post('/v1/chat/completions', express.json({limit: '8mb'}), noteRequest, ({body}, response) => {
    const fault = faultOf(body);
    if (fault) return void response.status(400).json({error: {message: fault}});
    const script = JSON.parse(body.model);
    const next = script[Math.min(count++, script.length - 1)];
    const answer = typeof next === 'string' ? {text: next} : next;
    if (answer.status) return void response.status(answer.status).set(answer.headers ?? {}).json(answer.body);
    const deltas = [
      ...(answer.deltas ?? []),
      ...(answer.text?.match(/.{1,7}/gs) ?? []).map(content => ({content})),
      ...callDeltas(answer.calls ?? [], count),
    ];
    response.type('text/event-stream').write(deltas.map(delta => event({choices: [{index: 0, delta}]})).join(''));
    if (answer.hangs) return;
    if (answer.error) return void response.end(event({error: answer.error}));
    response.write(event({choices: [{index: 0, delta: {}, finish_reason: answer.finish ?? (answer.calls ? 'tool_calls' : 'stop')}]}));
    if (body.stream_options?.include_usage) response.write(event({choices: [], usage: {prompt_tokens: 1000, completion_tokens: deltas.length}}));
    response.end('data: [DONE]\n\n');
  });
}
