// A four-player trick game on boardgame.io, with hidden hands. Usage: node server.js DATABASE_URL PORT
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

function deal(random) {
  const deck = random.Shuffle(DECK);
  return [0, 1, 2, 3].map((seat) => deck.slice(13 * seat, 13 * seat + 13));
}

function legal(hand, trick) {
  const following = hand.filter((card) => card[1] === trick[0]?.card[1]);
  return following.length ? following : hand;
}

function play({ G, playerID, events, random }, card) {
  const seat = Number(playerID);
  if (!legal(G.hands[seat], G.trick).includes(card)) return INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((held) => held !== card);
  G.trick.push({ seat, card });
  let next = (seat + 1) % 4;
  if (G.trick.length === 4) {
    const led = G.trick.filter((each) => each.card[1] === G.trick[0].card[1]);
    next = led.sort((a, b) => DECK.indexOf(b.card) - DECK.indexOf(a.card))[0].seat;
    G.points[next] += G.trick.filter((each) => each.card[1] === "h").length;
    G.trick = [];
    if (!G.hands[seat].length) G.hands = deal(random);
  }
  events.endTurn({ next: String(next) });
}

const game = {
  name: "tricks",
  disableUndo: true,
  setup: ({ random }) => ({ hands: deal(random), trick: [], points: [0, 0, 0, 0] }),
  moves: { play: { move: play, client: false } },
  playerView: ({ G: { hands, ...open }, playerID }) => {
    const hand = hands[playerID] ?? [];
    return { ...open, hand, legal: legal(hand, open.trick) };
  },
};

const [url, port] = process.argv.slice(2);
const server = Server({ games: [game], db: new PostgresStore(url, { logging: false }), origins: [] });
// boardgame.io passes `port` straight to Node's `listen`, which is the only way to give it a host.
server.run({ port: { host: "127.0.0.1", port: Number(port) } }).then(({ appServer }) => {
  console.log(`Listening on ${appServer.address().address}`);
});
