// Playing and counting the deals of deal.wgsl, a game to a thread.
//
// Only court cards are stored, as linked lists. A link is `plain << 8 | next`: so many plain cards,
// and then the court card numbered `next`, or the end if that is 0. So an empty hand's link is 0.
// A court card's word is `penalty << 16 | link`.

struct Results {
    // The second set is the sampled workgroup's.
    counts: array<atomic<u32>, 2 * COUNTS>,
    notable_games: atomic<u32>,
    notable: array<u32, MOST_NOTABLE>,
}

@group(0) @binding(2) var<storage, read_write> results: Results;

// A thread takes its next game between rounds, so that short games do not wait for long ones.
const ROUND_STEPS = 16u;
// Mesa's software driver silently ends a thread's loops after 65,535 turns in all. So a thread
// takes at most twice its share of games, and on that driver hands back any that are left after
// MOST_ROUNDS.
const MOST_GAMES = 2 * GROUP_GAMES / GROUP_THREADS;
// Nearly all games are shorter than these, and are counted in the workgroup's own memory first.
const NEAR_CARDS = 1024u;
const NEAR_TRICKS = 256u;

var<workgroup> words: array<u32, 17 * GROUP_THREADS>;
var<workgroup> near_counts: array<atomic<u32>, NEAR_CARDS + NEAR_TRICKS>;
var<workgroup> games_taken: atomic<u32>;

// `last` is the hand's last court card, and means nothing if it has none.
struct Hand { front: u32, last: u32 }

struct Game {
    // The player who laid the last court card or won the last trick. At the end, the winner.
    layer: Hand,
    other: Hand,
    layers_seat: u32,
    pile: u32,
    is_trick_over: bool,
    is_over: bool,
    cards: u32,
    tricks: u32,
}

// The hand's court cards get the numbers after `numbered`.
fn linked_hand(thread: u32, courts: u32, size: u32, penalties: u32, numbered: u32) -> Hand {
    let last = numbered + countOneBits(courts);
    var left = courts;
    var end = size;
    var next = 0u;
    for (var card = last; card > numbered; card--) {
        let position = firstLeadingBit(left);
        let penalty = ((penalties >> (2 * (card - 1))) & 3) + 1;
        words[card * GROUP_THREADS + thread] = (penalty << 16) | ((end - position - 1) << 8) | next;
        left ^= 1u << position;
        end = position;
        next = card;
    }
    return Hand((end << 8) | next, last);
}

fn new_game(thread: u32, dealt: Deal) -> Game {
    let second_size = job.plain_cards + job.court_cards - job.first_hand_size;
    let first = linked_hand(thread, dealt.first_hand, job.first_hand_size, dealt.penalties, 0u);
    let second = linked_hand(thread, dealt.second_hand, second_size, dealt.penalties, first.last);
    return Game(first, second, 0, 0, true, false, 0, 0);
}

// Lay one court card, with any plain cards that open the trick and those that pay for it.
fn after_step(thread: u32, before: Game) -> Game {
    var game = before;
    var other_lays = true;
    if game.is_trick_over {
        let each = min(game.layer.front, game.other.front) >> 8;
        other_lays = (game.layer.front >> 8) > each;
        game.layer.front -= (each + u32(other_lays)) << 8;
        game.other.front -= each << 8;
        let opening = 2 * each + u32(other_lays);
        game.pile = (opening << 8) | select(game.layer.front, game.other.front, other_lays);
        game.cards += opening;
        game.tricks++;
    }
    if other_lays {
        let waiting = game.layer;
        game.layer = game.other;
        game.other = waiting;
        game.layers_seat ^= 1;
    }
    let card = game.layer.front;
    if card == 0 {
        game.layers_seat ^= 1;
        game.is_over = true;
        return game;
    }

    let word = words[card * GROUP_THREADS + thread];
    let paid = min(word >> 16, game.other.front >> 8);
    game.is_trick_over = paid == word >> 16;
    game.layer.front = word & 0xFFFF;
    game.other.front -= paid << 8;
    game.cards += 1 + paid;
    let next = select(game.other.front, 0u, game.is_trick_over);
    words[card * GROUP_THREADS + thread] = (word & 0xFFFF0000) | (paid << 8) | next;
    if game.is_trick_over {
        if (game.layer.front & 0xFF) == 0 {
            game.layer.front += game.pile;
        } else {
            words[game.layer.last * GROUP_THREADS + thread] += game.pile;
        }
        game.layer.last = card;
    }
    game.is_over = game.other.front == 0;
    return game;
}

fn hand_back(number: u32) {
    let place = atomicAdd(&results.notable_games, 1u);
    if place < MOST_NOTABLE {
        results.notable[place] = job.numbered_from + number;
    }
}

fn count_length(counts: u32, cards: u32, tricks: u32) {
    if cards < NEAR_CARDS && tricks < NEAR_TRICKS {
        atomicAdd(&near_counts[cards], 1u);
        atomicAdd(&near_counts[NEAR_CARDS + tricks], 1u);
    } else {
        atomicAdd(&results.counts[counts + BY_CARDS + cards], 1u);
        atomicAdd(&results.counts[counts + BY_TRICKS + tricks], 1u);
    }
}

fn add_count(place: u32, games: u32) {
    if games != 0 {
        atomicAdd(&results.counts[place], games);
    }
}

@compute @workgroup_size(GROUP_THREADS)
fn play(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    // WebGPU promises that workgroup memory starts at zero, but with Mesa 22 it does not.
    for (var near = thread; near < NEAR_CARDS + NEAR_TRICKS; near += GROUP_THREADS) {
        atomicStore(&near_counts[near], 0u);
    }
    atomicStore(&games_taken, 0u);
    workgroupBarrier();

    let first = max(group.x * GROUP_GAMES, job.first_game);
    let end = min((group.x + 1) * GROUP_GAMES, job.deals);
    let counts = select(0u, COUNTS, group.x == job.sampled_group);
    var wins = vec2u();
    var undecided = 0u;
    var taken = 0u;
    var number = 0u;
    var game: Game;
    game.is_over = true;

    for (var rounds = 0u; !game.is_over || taken < MOST_GAMES; rounds++) {
        if game.is_over {
            number = first + atomicAdd(&games_taken, 1u);
            if number >= end {
                break;
            }
            game = new_game(thread, deals[number]);
            taken++;
        }
        for (var steps = 0u; steps < ROUND_STEPS && !game.is_over; steps++) {
            game = after_step(thread, game);
        }
        if !game.is_over {
            if game.cards >= CARD_LIMIT || rounds >= MOST_ROUNDS {
                hand_back(number);
                game.is_over = true;
            }
        } else if game.cards > job.max_cards {
            undecided++;
        } else if game.cards >= job.notable_cards || game.tricks >= job.notable_tricks {
            hand_back(number);
        } else {
            count_length(counts, game.cards, game.tricks);
            wins += vec2u(1 - game.layers_seat, game.layers_seat);
        }
    }

    add_count(counts + FIRST_WINS, wins.x);
    add_count(counts + SECOND_WINS, wins.y);
    add_count(counts + UNDECIDED_GAMES, undecided);
    workgroupBarrier();
    for (var near = thread; near < NEAR_CARDS + NEAR_TRICKS; near += GROUP_THREADS) {
        let place = select(BY_CARDS + near, BY_TRICKS + near - NEAR_CARDS, near >= NEAR_CARDS);
        add_count(counts + place, atomicLoad(&near_counts[near]));
    }
}
