// Unpacks what web/pack.py writes, as it arrives. A browser unpacks only gzip for a script, which is half as large again.

const CONTEXT_BITS = 4;
/** No symbol takes more input than this. */
const LOOKAHEAD = 32;
/** Two lengths, and the five bytes that start the decoder. */
const HEADER_BYTES = 13;
const STATES = 12;
const FIRST_STATE_AFTER_MATCH = 7;

/** Chances of a 0 in 2048ths, which begin at a half. */
const chances = (count) => new Uint16Array(count).fill(1024);

class RangeDecoder {
  input = new Uint8Array();
  at = 0;
  /** Both are unsigned, and kept as 32 bits with a sign, which is much quicker. */
  range = -1;
  code = 0;

  feed(bytes) {
    const joined = new Uint8Array(this.input.length - this.at + bytes.length);
    joined.set(this.input.subarray(this.at));
    joined.set(bytes, this.input.length - this.at);
    [this.input, this.at] = [joined, 0];
  }

  word() {
    return [24, 16, 8, 0].reduce((word, shift) => word | (this.input[this.at++] << shift), 0);
  }

  /** Whether the code is past the first `bound` of the range. The range becomes the side that it is on. */
  split(bound, rest) {
    const isPast = (this.code ^ 0x80000000) >= (bound ^ 0x80000000);
    this.range = isPast ? rest : bound;
    if (isPast) this.code = (this.code - bound) | 0;
    if (this.range >>> 24 === 0) {
      this.range <<= 8;
      this.code = (this.code << 8) | this.input[this.at++];
    }
    return isPast ? 1 : 0;
  }

  bit(table, index) {
    const chance = table[index];
    const bound = Math.imul(this.range >>> 11, chance);
    const bit = this.split(bound, (this.range - bound) | 0);
    table[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  evenBits(count) {
    let value = 0;
    while (count--) value = (value << 1) | this.split(this.range >>> 1, this.range >>> 1);
    return value;
  }

  highBitFirst(table, base, count) {
    let node = 1;
    while (node >> count === 0) node = (node << 1) | this.bit(table, base + node);
    return node - (1 << count);
  }

  lowBitFirst(table, base, count) {
    let value = 0;
    for (let place = 0, node = 1; place < count; place++) {
      node = (node << 1) | this.bit(table, base + node);
      value |= (node & 1) << place;
    }
    return value;
  }
}

export class Unpacker {
  coder = new RangeDecoder();
  firstLength;
  output;
  written = 0;
  state = 0;
  /** The last four distances, less 1. */
  distances = new Int32Array(4);
  literals = chances(0x300 << CONTEXT_BITS);
  isMatch = chances(STATES);
  isRepeat = chances(STATES);
  isOlder = chances(3 * STATES);
  isLong = chances(STATES);
  newLengths = chances(2 + 8 + 8 + 256);
  repeatLengths = chances(2 + 8 + 8 + 256);
  slots = chances(4 << 6);
  nearBits = chances(128);
  lowestBits = chances(16);

  take(bytes) {
    this.coder.feed(bytes);
    this.decodeUpTo(this.coder.input.length - LOOKAHEAD);
  }

  /** The two modules. */
  finish() {
    this.decodeUpTo(this.coder.input.length);
    if (!this.output || this.written !== this.output.length) throw new Error("a part was cut short");
    return [this.output.subarray(0, this.firstLength), this.output.subarray(this.firstLength)];
  }

  decodeUpTo(end) {
    const { coder } = this;
    if (!this.output && end >= HEADER_BYTES) {
      this.firstLength = coder.word();
      this.output = new Uint8Array(this.firstLength + coder.word());
      coder.at++;
      coder.code = coder.word();
    }
    while (coder.at < end && this.written < this.output?.length) {
      if (coder.bit(this.isMatch, this.state)) this.match();
      else this.literal();
    }
  }

  literal() {
    const { coder, output, written, state } = this;
    const base = 0x300 * (written > 0 ? output[written - 1] >> (8 - CONTEXT_BITS) : 0);
    let node = 1;
    if (state >= FIRST_STATE_AFTER_MATCH) {
      // The byte that would have gone on with the match guides this one, until they differ.
      for (let guide = output[written - this.distances[0] - 1]; node < 0x100; guide <<= 1) {
        const expected = (guide >> 7) & 1;
        node = (node << 1) | coder.bit(this.literals, base + ((1 + expected) << 8) + node);
        if ((node & 1) !== expected) break;
      }
    }
    while (node < 0x100) node = (node << 1) | coder.bit(this.literals, base + node);
    output[this.written++] = node;
    this.state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
  }

  match() {
    const { coder, distances, output, state } = this;
    const followsLiteral = state < FIRST_STATE_AFTER_MATCH;
    let age = 0;
    let length = 1;
    let distance;
    if (coder.bit(this.isRepeat, state)) {
      while (age < 3 && coder.bit(this.isOlder, age * STATES + state)) age++;
      if (age > 0 || coder.bit(this.isLong, state)) length = this.length(this.repeatLengths);
      distance = distances[age];
      this.state = followsLiteral ? (length === 1 ? 9 : 8) : 11;
    } else {
      age = 3;
      length = this.length(this.newLengths);
      distance = this.distance(length);
      this.state = followsLiteral ? 7 : 10;
    }
    for (; age > 0; age--) distances[age] = distances[age - 1];
    distances[0] = distance;
    for (let at = this.written; at < this.written + length; at++) output[at] = output[at - distance - 1];
    this.written += length;
  }

  length(table) {
    if (!this.coder.bit(table, 0)) return 2 + this.coder.highBitFirst(table, 2, 3);
    if (!this.coder.bit(table, 1)) return 10 + this.coder.highBitFirst(table, 10, 3);
    return 18 + this.coder.highBitFirst(table, 18, 8);
  }

  distance(length) {
    const slot = this.coder.highBitFirst(this.slots, Math.min(length - 2, 3) << 6, 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const least = (2 | (slot & 1)) << bits;
    if (slot < 14) return least + this.coder.lowBitFirst(this.nearBits, least - slot, bits);
    return least + (this.coder.evenBits(bits - 4) << 4) + this.coder.lowBitFirst(this.lowestBits, 0, 4);
  }
}
