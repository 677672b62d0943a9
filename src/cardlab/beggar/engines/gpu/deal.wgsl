// dealer.shuffled, for the four deals that share a stream. driver.py puts the constants first.

struct Job {
    // The first stream's number times GAMMA, plus the first word of the key.
    first_stream: vec2u,
    second_key_word: vec2u,
    plain_cards: u32,
    court_cards: u32,
    // Each court card's penalty less one, in two bits, in the order in which they are dealt.
    penalties: u32,
    first_hand_size: u32,
    // Deals `first_game` to `deals` - 1 are played, and are numbered from `numbered_from`.
    first_game: u32,
    deals: u32,
    numbered_from: u32,
    max_cards: u32,
    notable_cards: u32,
    notable_tricks: u32,
    sampled_group: u32,
}

// A bit for each court card's position in each hand, and their penalties in order, as in Job.
struct Deal { first_hand: u32, second_hand: u32, penalties: u32 }

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> deals: array<Deal>;

// WGSL has no 64-bit integers, so a word is a pair, low half first.
fn sum(a: vec2u, b: vec2u) -> vec2u {
    let low = a.x + b.x;
    return vec2u(low, a.y + b.y + u32(low < b.x));
}

fn product(a: vec2u, b: vec2u) -> vec2u {
    let quarters = vec4u(a.x & 0xFFFF, a.x >> 16, b.x & 0xFFFF, b.x >> 16);
    let middle = quarters.x * quarters.w + ((quarters.x * quarters.z) >> 16);
    let other_middle = quarters.y * quarters.z + (middle & 0xFFFF);
    let carry = quarters.y * quarters.w + (middle >> 16) + (other_middle >> 16);
    return vec2u(a.x * b.x, a.x * b.y + a.y * b.x + carry);
}

// By 1 to 31 bits.
fn shifted_down(word: vec2u, bits: u32) -> vec2u {
    return vec2u((word.x >> bits) | (word.y << (32 - bits)), word.y >> bits);
}

// seeds.mixed
fn mixed(start: vec2u) -> vec2u {
    var word = product(start ^ shifted_down(start, 30), vec2u(0x1CE4E5B9, 0xBF58476D));
    word = product(word ^ shifted_down(word, 27), vec2u(0x133111EB, 0x94D049BB));
    return word ^ shifted_down(word, 31);
}

fn quarter_of(word: vec2u, quarter: u32) -> u32 {
    return (select(word.x, word.y, quarter >= 2) >> (16 * (quarter & 1))) & 0xFFFF;
}

// A uniform number below `places`. `word` is `mixed(state)`, which four deals share.
fn draw(state: vec2u, word: vec2u, quarter: u32, places: u32) -> u32 {
    var scaled = quarter_of(word, quarter) * places;
    var redraw = state;
    // The first test nearly always fails, and spares the division.
    while (scaled & 0xFFFF) < places && (scaled & 0xFFFF) < 0x10000 % places {
        redraw = sum(redraw, REDRAW_STEP);
        scaled = quarter_of(mixed(redraw), quarter) * places;
    }
    return scaled >> 16;
}

// A deck that is being dealt: a bit for each court card's position, and their penalties.
struct Deck { courts: vec2u, penalties: u32 }

fn with_court_card(deck: Deck, position: u32, penalty: u32) -> Deck {
    let bit = 1u << (position & 31);
    let is_high = position >= 32;
    let before = deck.courts & select(vec2u(bit - 1, 0), vec2u(0xFFFFFFFF, bit - 1), is_high);
    let after = deck.courts ^ before;
    let courts = before | sum(after, after) | select(vec2u(bit, 0), vec2u(0, bit), is_high);
    let shift = 2 * (countOneBits(before.x) + countOneBits(before.y));
    let earlier = deck.penalties & ((1u << shift) - 1);
    return Deck(courts, earlier | (penalty << shift) | ((deck.penalties ^ earlier) << 2));
}

fn in_hands(deck: Deck) -> Deal {
    let size = job.first_hand_size;
    let second_hand = select(shifted_down(deck.courts, size & 31).x, deck.courts.y, size == 32);
    return Deal(deck.courts.x & (0xFFFFFFFFu >> (32 - size)), second_hand, deck.penalties);
}

@compute @workgroup_size(GROUP_THREADS)
fn deal(@builtin(global_invocation_id) thread: vec3u) {
    if 4 * thread.x >= job.deals {
        return;
    }
    let stream = sum(job.first_stream, product(vec2u(thread.x, 0), GAMMA));
    var state = mixed(mixed(stream) ^ job.second_key_word);
    // Four names, since an array that a loop indexes may not be kept in registers.
    var a: Deck;
    var b: Deck;
    var c: Deck;
    var d: Deck;
    for (var court = 0u; court < job.court_cards; court++) {
        state = sum(state, GAMMA);
        let word = mixed(state);
        let places = job.plain_cards + court + 1;
        let penalty = (job.penalties >> (2 * court)) & 3;
        a = with_court_card(a, draw(state, word, 0u, places), penalty);
        b = with_court_card(b, draw(state, word, 1u, places), penalty);
        c = with_court_card(c, draw(state, word, 2u, places), penalty);
        d = with_court_card(d, draw(state, word, 3u, places), penalty);
    }
    deals[4 * thread.x] = in_hands(a);
    deals[4 * thread.x + 1] = in_hands(b);
    deals[4 * thread.x + 2] = in_hands(c);
    deals[4 * thread.x + 3] = in_hands(d);
}
