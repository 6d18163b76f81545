// Usage: serve.mjs KIND PORT [KEY CERTIFICATE]. Prints the port that it listens on, on loopback.
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import http from 'node:http';
import https from 'node:https';

import express from 'express';

import {cuts} from './cuts.mjs';
import {mcp, mcp_stateless} from './mcp_http.mjs';
import {model_puppet} from './model_puppet.mjs';
import {plain} from './plain.mjs';
import * as protocols from './protocols.mjs';
import {a2a_puppet, ag_ui_puppet} from './puppets.mjs';
import {tap} from './tap.mjs';

/** @type {string[]} */
const [kind, port, key, certificate] = process.argv.slice(2);
const app = express();
const server = key ? https.createServer({key: readFileSync(key), cert: readFileSync(certificate)}, app) : http.createServer(app);
await once(server.listen(Number(port), '127.0.0.1'), 'listening');
await {a2a_puppet, ag_ui_puppet, cuts, mcp, mcp_stateless, model_puppet, plain, tap, ...protocols}[kind](app, `http://127.0.0.1:${server.address().port}`, server);
console.log(server.address().port);
// A test that dies must not leave its server behind.
setTimeout(() => process.exit(), 300_000);
