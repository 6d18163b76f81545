// Usage: child.mjs lines|mcp|fragile-mcp|cut [end|stall]. An agent on its standard streams.
import {createInterface} from 'node:readline';

import {form, lines, saved} from './script.mjs';

if (process.argv[2].endsWith('mcp')) {
  const {StdioServerTransport} = await import('@modelcontextprotocol/sdk/server/stdio.js');
  const {makeMcpServer} = await import('./mcp_server.mjs');
  // As early servers do on a request that they do not know.
  if (process.argv[2] === 'fragile-mcp') process.stdin.on('data', data => String(data).includes('server/discover') && process.exit(1));
  await makeMcpServer().connect(new StdioServerTransport());
} else if (process.argv[2] === 'cut') {
  process.stdout.write(lines(form()).slice(0, -20));
  if (process.argv[3] === 'stall') process.stdin.resume();
} else {
  process.stdout.write(lines(form()));
  for await (const line of createInterface({input: process.stdin})) {
    const {action, text} = JSON.parse(line);
    if (text === 'crash') process.exit(3);
    process.stdout.write(lines([saved(action)]));
  }
}
