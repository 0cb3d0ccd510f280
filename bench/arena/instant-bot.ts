// A Battlesnake server that costs as little as it can: the first safe move toward the first food.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

type Point = { x: number; y: number };
type Request = {
  board: { width: number; height: number; food: Point[]; snakes: { body: Point[] }[] };
  you: { head: Point };
};

const STEPS = Object.entries({ up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] });

function choose({ board: { width, height, food, snakes }, you: { head } }: Request): string {
  const costs = STEPS.map(([, [dx, dy]]) => {
    const [x, y, goal] = [head.x + dx, head.y + dy, food[0] ?? head];
    const isTaken = snakes.some(({ body }) => body.some((point) => point.x === x && point.y === y));
    return isTaken || x < 0 || y < 0 || x >= width || y >= height
      ? Infinity
      : Math.abs(goal.x - x) + Math.abs(goal.y - y);
  });
  return STEPS[costs.indexOf(Math.min(...costs))][0];
}

let moves = 0;

const server = createServer((message, response) => {
  let body = '';
  message.on('data', (chunk) => {
    body += chunk;
  });
  message.on('end', () => {
    const isMove = message.url === '/move';
    moves += +isMove;
    response.end(JSON.stringify(isMove ? { move: choose(JSON.parse(body)) } : { apiversion: '1', moves }));
  });
});
server.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
