import math
import statistics

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import cardlab.gym  # noqa: F401
from cardlab import InputError, acey, bus
from cardlab.acey.rules import RULE_BOOK as ACEY

BUS_ID, ACEY_ID = "cardlab/RideTheBus-v0", "cardlab/AceyDucey-v0"
TABLES = [
    (BUS_ID, {}),
    (BUS_ID, {"rules": "schedule-1"}),
    (BUS_ID, {"ranks": 8, "decks": 2, "ties": "redraw", "memory": 3}),
    *((ACEY_ID, {"rules": preset, "deals": 30}) for preset in ACEY.presets),
    (ACEY_ID, {"rules": "pot", "seats": 3, "player": "bold", "bet_steps": 3}),
]


def episode(env, seed):
    """Random legal actions: each one's meaning, and the total reward."""
    env.action_space.seed(seed)
    (observation, info), over, made, total = env.reset(seed=seed), False, [], 0
    while not over:
        action = env.action_space.sample(info["action_mask"])
        observation, reward, over, _, info = env.step(action)
        assert observation in env.observation_space
        assert not info["illegal"]
        made.append(env.unwrapped.actions[action])
        total += reward
    assert not info["action_mask"].any()
    return made, total, observation


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "arguments"), TABLES)
def test_gymnasiums_checker_passes_and_a_seed_repeats(name, arguments):
    env = gymnasium.make(name, **arguments)
    check_env(env.unwrapped)
    assert episode(env, 5)[:2] == episode(env, 5)[:2]


def test_a_ride_is_the_game_that_start_deals():
    made, total, _ = episode(gymnasium.make(BUS_ID, drinks=(1, 2, 3, 4)), 3)
    game = bus.start(seed=3, drinks=(1, 2, 3, 4))
    for move in made:
        game.play(move)
    assert (game.outcome, -game.drinks) == ("won", total)


@pytest.mark.parametrize("preset", ACEY.presets)
def test_rewards_add_up_to_the_winnings(preset):
    _, total, last = episode(gymnasium.make(ACEY_ID, rules=preset), 2)
    assert total == last["bankrolls"][0] - acey.start(preset).view.bankrolls[0] != 0


def test_the_mean_reward_is_the_exact_payout():
    env = gymnasium.make(BUS_ID, rules="schedule-1")
    rewards = [episode(env, seed)[1] for seed in range(1500)]
    exact = bus.odds("schedule-1", player=lambda view: view.moves).player_payout
    assert abs(statistics.mean(rewards) - exact) < 4 * statistics.stdev(rewards) / math.sqrt(1500)


@pytest.mark.parametrize("name", [BUS_ID, ACEY_ID])
def test_nothing_observed_tells_one_shuffle_from_another(name):
    env = gymnasium.make(name, decks=1)
    first, second = (
        gymnasium.spaces.flatten(env.observation_space, env.reset(seed=seed)[0]) for seed in (1, 2)
    )
    assert np.array_equal(first, second)


def test_a_masked_action_is_replaced_and_an_unknown_one_refused():
    env = gymnasium.make(BUS_ID).unwrapped
    env.reset(seed=1)
    *replaced, info = env.step(env.actions.index("spades"))
    env.reset(seed=1)
    assert info["illegal"]
    assert replaced[1] == env.step(env.actions.index("red"))[1]
    with pytest.raises(InputError, match="not one of the 11 actions"):
        env.step(11)


@pytest.mark.parametrize("name", [BUS_ID, ACEY_ID])
def test_each_render_mode_tells_the_game_as_gymnasium_expects(name, capsys):
    def first_step(mode):
        env = gymnasium.make(name, render_mode=mode)
        _, info = env.reset(seed=1)
        capsys.readouterr()
        env.step(info["action_mask"].argmax())
        assert env.render_mode == mode
        return env, capsys.readouterr().out

    game = (bus if name == BUS_ID else acey).start(seed=1)
    told = game.play(game.moves[0])[-1].text
    env, printed = first_step("ansi")
    assert told in env.render()
    assert first_step("human")[1] == env.render() + "\n"
    assert printed == first_step(None)[1] == ""
    # Stable-Baselines3's make_vec_env asks for this mode, whether or not it will render.
    with pytest.warns(UserWarning, match="rgb_array"):
        first_step("rgb_array")


@pytest.mark.parametrize("name", [BUS_ID, ACEY_ID])
def test_before_a_reset_it_asks_for_one(name):
    env = gymnasium.make(name).unwrapped
    for use in (env.render, env.action_masks, lambda: env.step(0)):
        with pytest.raises(gymnasium.error.ResetNeeded):
            use()


def test_following_the_plan_earns_its_chance_as_the_mean_goal_reward():
    table = {"bankroll": 4, "goal": 9}
    env = gymnasium.make("cardlab/AceyDucey-v0", reward="goal", deals=6, **table).unwrapped
    returns = []
    for seed in range(400):
        game, rewards = acey.start(seed=seed, deals=6, **table), []
        env.reset(seed=seed)
        rewards.append(env.step(env.actions.index("deal"))[1])
        while game.moves:
            game.play("deal")
            view = game.view
            bet = acey.advise(view.cards, deals=view.deals_left, bankroll=view.bankroll, goal=9).bet
            game.play(bet)
            rewards.append(env.step(math.ceil(bet * env.bet_steps / view.largest_bet))[1])
        assert rewards == [0] * (len(rewards) - 1) + [game.outcome == "goal"]
        returns.append(rewards[-1])
    assert statistics.fmean(returns) == pytest.approx(acey.plan(6, **table).chance, abs=0.08)


def test_another_seats_goal_earns_nothing():
    table = {"rules": "pot", "bankroll": 5, "goal": 8, "player": "bold"}
    env = gymnasium.make("cardlab/AceyDucey-v0", reward="goal", **table)
    env.reset(seed=1)
    while not (step := env.step(0))[2]:
        pass
    assert (max(step[0]["bankrolls"]) >= 8, step[1]) == (True, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"reward": "gaol"}, "money or goal"), ({"reward": "goal", "rules": "basic"}, "needs a goal")],
)
def test_a_reward_that_cannot_be_given_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make("cardlab/AceyDucey-v0", **options)
