// Gives orders down websockets, and times each until every socket at its table has had the update.
// It parses nothing, so that it costs either server the same. The plan and its fields are in ../viewers.py.

const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const PATIENCE = 60_000;
const plan = JSON.parse(readFileSync(0, "utf8"));

function fail(why) {
  console.error(why);
  process.exit(1);
}

function within(promise, what) {
  const timer = setTimeout(() => fail(`Timed out waiting for ${what}`), PATIENCE);
  return promise.finally(() => clearTimeout(timer));
}

function seat(table, { cookie, replies }, onUpdate) {
  const options = { origin: table.origin, headers: { cookie }, perMessageDeflate: false, skipUTF8Validation: true };
  const socket = new WebSocket(table.url, options);
  let seated = false;
  socket.on("error", fail).on("close", (code) => fail(`A socket was closed with ${code}`));
  return new Promise((resolve) =>
    socket.on("message", (data) => {
      const opening = data.toString("latin1", 0, 40);
      const reply = Object.keys(replies).find((prefix) => opening.startsWith(prefix));
      if (reply) socket.send(replies[reply]);
      else if (opening.includes(plan.refused)) fail(`Refused: ${data}`);
      else if (seated && opening.includes(plan.updated)) onUpdate(data.length);
      else if (data.includes(plan.seated)) {
        if (seated) onUpdate(data.length); // a server may send the whole view in place of the changes
        seated = true;
        resolve(socket);
      }
    }),
  );
}

async function gather(table) {
  const party = { table, sockets: [], onUpdate: () => fail("An update came that nobody had ordered") };
  for (const viewer of table.viewers) {
    party.sockets.push(await within(seat(table, viewer, (size) => party.onUpdate(size)), "a seat"));
  }
  return party;
}

async function play(party, delay) {
  const timings = [];
  await sleep(delay);
  for (const { viewer, text } of party.table.orders) {
    let waiting = party.sockets.length;
    let [size, least] = [0, Infinity];
    const arrived = new Promise((resolve) => {
      party.onUpdate = (bytes) => {
        [size, least] = [Math.max(size, bytes), Math.min(least, bytes)];
        if (--waiting === 0) resolve(performance.now());
      };
    });
    const sent = performance.now();
    party.sockets[viewer].send(text);
    const ms = (await within(arrived, text)) - sent;
    timings.push({ ms, size, least });
    await sleep(Math.max(plan.interval - ms, plan.rest));
  }
  return timings;
}

async function main() {
  const parties = [];
  for (const table of plan.tables) parties.push(await gather(table));
  await sleep(500);
  const timings = await Promise.all(parties.map((party, n) => play(party, (plan.interval * n) / parties.length)));
  process.stdout.write(JSON.stringify(timings), () => process.exit(0));
}

main();
