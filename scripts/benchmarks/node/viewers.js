// Gives orders down websockets, and times each until every socket at its table has had the update.
// It parses nothing, so that it costs either server the same. Its first line of input is a plan, and each later
// one a round of orders. Their fields are in ../viewers.py.

const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const PATIENCE = 60_000;
const REST = 25; // the least ms between an update and the next order at its table
let plan;

function fail(why) {
  console.error(why);
  process.exit(1);
}

function within(promise, what) {
  const timer = setTimeout(() => fail(`Timed out waiting for ${what}`), PATIENCE);
  return promise.finally(() => clearTimeout(timer));
}

function seat(table, { origin, cookie, replies }, onUpdate) {
  const options = { origin, headers: { cookie }, perMessageDeflate: false, skipUTF8Validation: true };
  const socket = new WebSocket(origin.replace("http", "ws") + table.path, options);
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

async function play(party, { orders, interval }, delay) {
  const timings = [];
  await sleep(delay);
  for (const { viewer, text } of party.table.orders.splice(0, orders)) {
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
    await sleep(Math.max(timings.length < orders ? interval - ms : 0, REST));
  }
  return timings;
}

/** With an interval, all tables play together, and their orders are spread evenly. With none, they take turns. */
async function playRound(parties, round) {
  if (round.interval) {
    return Promise.all(parties.map((party, n) => play(party, round, (round.interval * n) / parties.length)));
  }
  const timings = [];
  for (const party of parties) timings.push(await play(party, round, 0));
  return timings;
}

async function main() {
  const parties = [];
  for await (const line of createInterface({ input: process.stdin })) {
    if (plan) {
      console.log(JSON.stringify((await playRound(parties, JSON.parse(line))).flat()));
      continue;
    }
    plan = JSON.parse(line);
    for (const table of plan.tables) parties.push(await gather(table));
    await sleep(500);
    console.log("[]");
  }
  process.exit(0);
}

main();
