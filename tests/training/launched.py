"""What each process of test_team.py runs: a small learner through the loop, and then the command."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import torch

from decidendi.cli import main
from decidendi.training import loop
from decidendi.training.progress import Progress
from decidendi.training.recipe import Job
from decidendi.training.team import Team, join_team


class Line:
    """Its batches have 2, 2 and 1 items, so that one process is left with none."""

    def __init__(self, seed, noise, stop):
        torch.manual_seed(seed)
        self.network = torch.nn.ModuleList([torch.nn.Linear(1, 1), torch.nn.Linear(1, 1)])
        self.seen, self.noise, self.stop = [], noise, stop

    def __len__(self):
        return 5

    def parameter_groups(self):
        # With a large eps, a step also depends on the gradient's scale.
        return [{"params": self.network.parameters(), "lr": 0.1, "eps": 1.0}]

    def backward(self, batch, random):
        if len(self.seen) == self.stop:
            raise InterruptedError
        self.seen += batch
        x = torch.tensor(batch).float()[:, None] + self.noise * (random.random() + torch.rand(()))
        (self.network[0](x) - x**2).square().mean().backward()


def learn(team, noise=0, stop=None, checkpoints=None):
    learner = Line(team.rank, noise, stop)
    job = Job((), [], [], Path(), 0, Progress(False), team=team, checkpoints=checkpoints)
    loop.run_epochs(learner, loop.Schedule(epochs=2, batch_size=2, patience=2), job)
    return {"seen": learner.seen, "weights": [one.item() for one in learner.network.parameters()]}


if __name__ == "__main__":
    team = join_team("cpu")
    found = {"together": learn(team), "alone": learn(Team()), "noisy": learn(team, noise=1)}
    loop.SECONDS_WITHIN_EPOCH = 0
    kept = Path("kept") if team.is_first else None
    with suppress(InterruptedError):
        learn(team, noise=1, stop=1, checkpoints=kept)
    found["resumed"] = learn(team, noise=1, checkpoints=kept)
    Path(f"{team.rank}.json").write_text(json.dumps(found))
    main(sys.argv[1:])
