"""The adapters, against the real packages."""

import random

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.policy import UniformRandomPolicy
from pettingzoo.classic import tictactoe_v3

import noughts
from noughts import openspiel, pettingzoo

GAMES = {
    "tic_tac_toe": ("3x3", 3),
    "mnk(m=5,n=3,k=3)": ("5x3", 3),
    "mnk": ("15x15", 5),
    "gomoku(size=6,connect=4)": ("6x6", 4),
}


@pytest.mark.parametrize("name", GAMES)
def test_openspiel_plays_by_our_rules(name):
    choice = random.Random(1).choice
    for _ in range(5):
        state, position = pyspiel.load_game(name).new_initial_state(), noughts.Position(*GAMES[name])
        while not state.is_terminal():
            assert state.legal_actions() == np.flatnonzero(position.legal).tolist()
            action = choice(state.legal_actions())
            state.apply_action(action)
            position = position.play(action)
            assert openspiel.position(state) == position
        assert state.returns()[0] == {"X": 1, "draw": 0, "O": -1}[position.outcome]


@pytest.mark.parametrize(
    ("name", "least"), [("tic_tac_toe", 0), ("mnk(m=4,n=3,k=3)", 1), ("gomoku(size=4,connect=3)", 1)]
)
def test_the_bot_plays_in_openspiel_s_own_loop(name, least):
    for seed in range(10):
        bots = [openspiel.Bot(seed=seed, time_limit=None), pyspiel.make_uniform_random_bot(1, seed)]
        assert pyspiel.evaluate_bots(pyspiel.load_game(name).new_initial_state(), bots, seed)[0] >= least


def test_exploitability_is_openspiel_s():
    game = pyspiel.load_game("mnk(m=3,n=2,k=2)")
    ours = noughts.exploit(openspiel.policy(game, UniformRandomPolicy(game)), "3x2", k=2)
    assert ours.exploitability == pytest.approx(pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game)))
    assert ours.exploitability > 0


@pytest.mark.parametrize("name", ["othello", "gomoku(size=5,wrap=True)", "misere(game=tic_tac_toe())"])
def test_another_game_is_refused(name):
    with pytest.raises(ValueError, match="not an m,n,k game"):
        openspiel.position(pyspiel.load_game(name).new_initial_state())


@pytest.mark.parametrize("seed", range(20))
def test_pettingzoo_s_observations_are_read_and_the_bot_never_loses(seed):
    env, position, choice = tictactoe_v3.env(), noughts.Position(), random.Random(seed).choice
    env.reset()
    while position.outcome is None:
        observation = env.last()[0]
        assert pettingzoo.position(observation["observation"]) == position
        assert all(pettingzoo.position(env.observe(agent)) == position for agent in env.possible_agents)
        assert np.array_equal(pettingzoo.observe(position), observation["observation"])
        action = pettingzoo.act(observation) if position.ply % 2 == seed % 2 else position.index(choice(position.moves))
        env.step(action)
        position = position.play(action)
    assert all(pettingzoo.position(env.observe(agent), agent) == position for agent in env.possible_agents)
    assert env.rewards[env.possible_agents[seed % 2]] == (position.outcome != "draw")


def test_a_pettingzoo_policy_can_be_exploited():
    def ours(observations, masks):
        return np.eye(9)[[pettingzoo.act(observation) for observation in observations]] * masks

    assert noughts.exploit(pettingzoo.policy(ours)).exploitability == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponent", ["random", "easy", "medium", "hard", "perfect"])
def test_gymnasium_accepts_the_environment(opponent):
    check_env(gymnasium.make("noughts.gymnasium:Noughts-v0", size="4x3", opponent=opponent, time_limit=None).unwrapped)


@pytest.mark.parametrize(
    ("opponent", "is_ours_perfect", "rewards"),
    [("perfect", True, {0}), ("easy", True, {0, 1}), ("perfect", False, {0, -1})],
)
def test_rewards_are_the_agent_s(opponent, is_ours_perfect, rewards):
    env, ours, seen, sides = (
        gymnasium.make("noughts.gymnasium:Noughts-v0", opponent=opponent),
        noughts.Opponent(),
        set(),
        set(),
    )
    env.action_space.seed(0)
    for seed in range(40):
        (board, info), is_over = env.reset(seed=seed), False
        while not is_over:
            assert info["side"] == (-1 if board.sum() else 1)
            action = ours.reply(board).index if is_ours_perfect else env.action_space.sample(info["action_mask"])
            board, reward, is_over, _, info = env.step(action)
        seen.add(reward)
        sides.add(info["side"])
    assert (seen, sides) == (rewards, {1, -1})


def test_a_taken_cell_loses_and_ends_the_episode():
    env = gymnasium.make("noughts.gymnasium:Noughts-v0", side="O")
    board, _ = env.reset(seed=1)
    _, reward, is_over, _, info = env.step(board.argmax())
    assert (reward, is_over, info["illegal"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(board.argmin())
