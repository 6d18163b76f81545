// Stands before another agent on loopback, at /PORT/PATH, and keeps what that answers to each POST, as curl would.
import {appendFileSync} from 'node:fs';

import express from 'express';

/** The file is named by the header X-Capture. @type {import('./protocols.mjs').Routes} */
export async function tap(app, origin) {
  app.use('/:port', express.raw({type: '*/*', limit: '1mb'}), async (request, response) => {
    const agent = `http://127.0.0.1:${Number(request.params.port)}`;
    const headers = Object.entries(request.headers).filter(([name]) => !['host', 'content-length'].includes(name));
    const answer = await fetch(agent + request.url, {method: request.method, headers, body: request.body});
    const text = await answer.text();
    if (request.method === 'POST') appendFileSync(request.get('x-capture'), `${text}\n`);
    // An A2A card names the agent's own address.
    response.status(answer.status).type(answer.headers.get('content-type') ?? 'text').send(text.replaceAll(agent, `${origin}/${request.params.port}`));
  });
}
