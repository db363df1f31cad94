"""The adapters for Connect Four, against the real packages."""

import random

import gymnasium
import kaggle_environments
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from kaggle_environments.envs.connectx.connectx import negamax_agent
from open_spiel.python.policy import UniformRandomPolicy
from pettingzoo.classic import connect_four_v3

import noughts
from noughts import connectx, openspiel, pettingzoo

POINTS = {"X": 1, "draw": 0, "O": -1}
LATE = {"count": 25, "marks": (28, 34), "time_limit": None}


def open_columns(position):
    return np.flatnonzero(position.legal.reshape(position.shape).any(axis=0)).tolist()


@pytest.mark.parametrize(
    ("name", "size", "k"), [("connect_four", "7x6", 4), ("connect_four(rows=4,columns=5,x_in_row=3)", "5x4", 3)]
)
def test_openspiel_plays_by_our_rules(name, size, k):
    choice = random.Random(1).choice
    for _ in range(10):
        state, position = pyspiel.load_game(name).new_initial_state(), noughts.Position(size, k, rules="gravity")
        while not state.is_terminal():
            assert state.legal_actions() == open_columns(position)
            action = choice(state.legal_actions())
            state.apply_action(action)
            position = position.play(action, notation="column")
            assert openspiel.position(state) == position
        assert state.returns()[0] == POINTS[position.outcome]


def test_the_bot_wins_in_openspiel_s_own_loop():
    game = pyspiel.load_game("connect_four(rows=4,columns=4,x_in_row=3)")
    for seed in range(5):
        bots = [openspiel.Bot(seed=seed, time_limit=None), pyspiel.make_uniform_random_bot(1, seed)]
        assert pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] == 1


def test_an_openspiel_policy_is_measured_on_its_own_game():
    game = pyspiel.load_game("connect_four")
    policy = openspiel.policy(game, UniformRandomPolicy(game))
    rates = noughts.evaluate(policy, **LATE)
    assert (rates.boards, rates.blunder_rate) == (25, pytest.approx(rates.random.blunder_rate))
    with pytest.raises(ValueError, match="the policy has rules='gravity', but 'freestyle'"):
        noughts.evaluate(policy, rules="freestyle")


def test_exploitability_under_gravity_is_openspiel_s():
    game = pyspiel.load_game("connect_four(rows=3,columns=3,x_in_row=3)")
    ours = noughts.exploit(openspiel.policy(game, UniformRandomPolicy(game)))
    assert 0 < ours.exploitability == pytest.approx(pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game)))


@pytest.mark.parametrize("seed", range(4))
def test_pettingzoo_plays_by_our_rules(seed):
    env, position, choice = connect_four_v3.env(), noughts.Position(rules="connect4"), random.Random(seed).choice
    env.reset()
    while position.outcome is None:
        observation = env.last()[0]
        assert np.flatnonzero(observation["action_mask"]).tolist() == open_columns(position)
        assert all(pettingzoo.position(env.observe(agent)) == position for agent in env.possible_agents)
        assert np.array_equal(pettingzoo.observe(position), observation["observation"])
        action = pettingzoo.act(observation, "hard") if position.ply % 2 == seed % 2 else choice(open_columns(position))
        env.step(action)
        position = position.play(action, notation="column")
    assert all(pettingzoo.position(env.observe(agent), agent) == position for agent in env.possible_agents)
    assert env.rewards["player_0"] == POINTS[position.outcome]


def test_a_pettingzoo_policy_is_graded():
    def ours(observations, masks):
        return np.eye(7)[[pettingzoo.act(observation, time_limit=None) for observation in observations]] * masks

    rates = noughts.evaluate(pettingzoo.policy(ours), rules="connect4", **LATE)
    assert (rates.best_move_rate, rates.blunder_rate) == (1, 0)


def test_the_agent_wins_in_kaggle_s_own_loop():
    env = kaggle_environments.make("connectx", {"rows": 4, "columns": 5, "inarow": 3}, debug=True)
    steps = env.run([connectx.agent(time_limit=None), "negamax"])
    position = noughts.Position("5x4", 3, rules="gravity")
    for ply, (first, second) in enumerate(steps[1:]):
        position = position.play((second if ply % 2 else first).action, notation="column")
        assert connectx.position(first.observation, env.configuration) == position
    assert (position.outcome, [state.reward for state in steps[-1]]) == ("X", [1, -1])


def test_a_kaggle_agent_is_graded():
    assert noughts.evaluate(connectx.policy(connectx.agent(time_limit=None)), **LATE).best_move_rate == 1
    rates = noughts.evaluate(connectx.policy(negamax_agent), **LATE)
    assert rates.boards == 25
    assert rates.blunder_rate < rates.random.blunder_rate


@pytest.mark.parametrize(("action", "message"), [(7, "action on .* is 7; use a whole number from 0 to 6"), (3, "d1")])
def test_an_agent_s_illegal_action_is_named(action, message):
    with pytest.raises(ValueError, match=message):
        noughts.evaluate(connectx.policy(lambda observation: action), **LATE)


@pytest.mark.filterwarnings("error")
def test_gymnasium_s_actions_are_columns():
    env = gymnasium.make("noughts.gymnasium:Noughts-v0", rules="connect4", opponent="random", side="X")
    check_env(env.unwrapped)
    env.reset(seed=1)
    board, _, _, _, info = env.step(3)
    assert (env.action_space.n, board[5, 3], info["action_mask"].tolist()) == (7, 1, [1] * 7)
