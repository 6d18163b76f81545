// Agents over plain HTTP and WebSocket, sound and faulty.
import express from 'express';
import {WebSocketServer} from 'ws';

import {form, lines, saved, status} from './script.mjs';

/** @type {(message: object, id?: number) => string} */
const event = (message, id) => `${id ? `id: ${id}\r\n` : ''}data: ${JSON.stringify(message)}\r\n\r\n`;

/** @type {(app: import('express').Express, origin: string, server: import('node:http').Server) => Promise<void>} */
export async function plain(app, _, server) {
  /** @type {Record<string, number>} */
  const visits = {};
  /** @type {(name: string) => number} */
  const visit = name => (visits[name] = (visits[name] ?? 0) + 1);
  app.use(express.json());

  /** @type {import('express').Response} */
  let listener;
  app.get('/sse', (_, response) => (listener = response).type('text/event-stream').write(form().map(each => event(each)).join('')));
  app.post('/sse', (request, response) => {
    listener.write(event(saved(request.body.action)));
    response.json({status: 'accepted', receipt: 'not a message, however long it is'});
  });
  app.get(['/ndjson', '/busy', '/broken', '/stalled'], (_, response) => response.type('application/x-ndjson').end(lines(form())));
  app.get('/metadata', (_, response) => response.type('application/x-ndjson').end(lines(form(true))));
  app.post('/ndjson', (request, response) => response.type('application/x-ndjson').end(lines([saved(request.body.action)])));

  app.get('/resumed', (request, response) => {
    response.type('text/event-stream');
    if (visit('resumed') > 1) return void response.write(event(status(`after ${request.get('last-event-id')}`), 3));
    const cut = form().map((each, i) => event(each, i + 1)).join('').slice(0, -20);
    response.write(cut, () => response.destroy());
  });
  let refusedAt = 0;
  app.post('/busy', (request, response) => {
    if (visit('busy') > 1) return void response.json(saved(request.body.action, `waited=${Date.now() - refusedAt >= 950}`));
    refusedAt = Date.now();
    response.set('Retry-After', '1').sendStatus(429);
  });
  app.post('/broken', (_, response) => (visit('broken') > 1 ? response.json(status(`posts=${visits.broken}`)) : response.status(500).send('Disk full')));
  app.post('/stalled', () => {});
  app.get('/locked', (request, response) => response.status(401).send(`Bad key ${request.get('x-key')}`));
  app.post('/two-lines', (request, response) => {
    if (request.body.method === 'server/discover') return void response.sendStatus(400);
    if (visit('two-lines') > 1) return void response.status(400).send(`X-Extra is ${request.get('x-extra')}`);
    response.json({jsonrpc: '2.0', id: request.body.id, result: {protocolVersion: '2025-06-18\r\nX-Extra: set', capabilities: {}}});
  });
  app.get('/echoing', ({query}, response) => response.type('text/event-stream').end(`event: error\ndata: ${'.'.repeat(392)}${query.token}\n\n`));
  app.get('/moved', (request, response) => response.redirect(307, `http://localhost:${request.socket.localPort}/private?token=private`));
  app.all('/slash', (request, response, next) => (request.path === '/slash' ? response.redirect(308, '/ndjson') : next()));
  app.get('/circle', (_, response) => response.redirect(307, '/circle'));
  app.get('/named', (_, response) => {
    const noise = 'event: ping\ndata: 12:00\n\nevent: usage\ndata: {"tokens": 1}\n\n';
    response.writeHead(200, {'Content-Type': 'Text/Event-Stream'}).end(form().map(each => `${noise}event: a2ui\n${event(each)}`).join(''));
  });
  // These two give back the text that they were given.
  app.get('/text', ({query}, response) => (query.is ? response.type('text/plain').send(query.is) : response.sendStatus(405)));
  app.post('/text', ({body}, response) => (body.text ? response.type('text/plain').send(body.text) : response.sendStatus(501)));

  new WebSocketServer({server}).on('connection', (socket, request) => {
    /** @type {(message: object) => void} */
    const send = message => socket.send(JSON.stringify(message));
    const attempt = visit(request.url);
    if (request.url === '/tokens') return void socket.on('message', data => JSON.parse(String(data)).text.split('|').forEach(token => socket.send(token)));
    if (request.url === '/fragments') {
      socket.send('Welcome!');
      send(status('x'.repeat(300_000)));
      const pieces = JSON.stringify(form()).match(/.{1,50}/g);
      return void pieces.forEach((piece, i) => socket.send(piece, {fin: i === pieces.length - 1}));
    }
    send(form(request.url === '/metadata'));
    if (request.url === '/killed' && attempt === 1) {
      return void socket.send(`{"version": "v0.9", "update`, {fin: false}, () => socket.terminate());
    }
    if (request.url === '/frozen' && attempt === 1) return void socket.pause();
    if (attempt > 1) send(status(`attempt ${attempt}`));
    socket.on('message', data => {
      const {action, message, metadata, text} = JSON.parse(String(data));
      if (text) return socket.close(text === 'bye' ? 1000 : 1008, text);
      send(action ? saved(action) : saved(message.action, metadata.a2uiClientDataModel.surfaces.form.name));
    });
  });
}
