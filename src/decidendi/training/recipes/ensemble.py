"""`ensemble`: any other recipes, stacked on their scores for cases that none of them learnt from."""

from dataclasses import replace
from typing import Self

import numpy as np
import torch
from pydantic import Field, field_validator, model_validator

from decidendi.runtime.ensemble import Member, Stack
from decidendi.runtime.manifest import Frozen, Manifest
from decidendi.training.calibration import blend_weights
from decidendi.training.config import checked
from decidendi.training.metadata import reading
from decidendi.training.recipe import Job, get_recipe
from decidendi.training.targets import check_names
from decidendi.training.validation import exported_scores


class Settings(Stack):
    members: tuple[Member, ...] = Field(default=(Member(recipe="scan"), Member(recipe="svm")), min_length=2)
    encoder: str | None = None
    """For each member that takes an encoder and names none of its own."""

    @field_validator("members", mode="before")
    @classmethod
    def _from_names(cls, members: object) -> object:
        if not isinstance(members, list | tuple):
            return members
        return [{"recipe": one} if isinstance(one, str) else one for one in members]

    @model_validator(mode="after")
    def _can_be_trained(self) -> Self:
        for member in self.members:
            if member.recipe == "ensemble":
                raise ValueError("a member cannot itself be an ensemble: list its members here")
            self.of(member)
        if any(len(shares) != len(self.members) for shares in self.shares.values()):
            raise ValueError("shares must have one number for each member")
        return self

    @property
    def needs(self) -> list[str]:
        return [column for member in self.members for column in member.metadata]

    def of(self, member: Member) -> Frozen:
        kind = get_recipe(member.recipe).Settings
        shared = {"encoder": self.encoder} if self.encoder and "encoder" in kind.model_fields else {}
        return checked(kind, {**shared, **member.settings}, f"settings of the member {member.recipe}")


def fit(job: Job, settings: Settings) -> Settings:
    check_names(job.targets, "settings.shares", settings.shares)
    members = []
    for place, member in enumerate(settings.members):
        job.progress.note(f"Member {place + 1} of {len(settings.members)}: {member.recipe}")
        own = replace(job.apart(f"member-{place}"), folder=member.folder(job.folder, place))
        own.folder.mkdir(exist_ok=True)
        fitted = get_recipe(member.recipe).fit(reading(own, member.inputs), settings.of(member))
        members.append(member.model_copy(update={"settings": fitted.model_dump(mode="json")}))
    shares = (_shares(job, members) if len(job.validation) else {}) | settings.shares
    return settings.model_copy(update={"members": tuple(members), "shares": shares})


def _shares(job: Job, members: list[Member]) -> dict[str, list[float]]:
    whole = Manifest(name="", recipe="ensemble", court=None, targets=job.targets)
    held = job.validation.take(
        [row for row in range(len(job.validation)) if row not in job.learnt_validation]
    )
    scores = [
        exported_scores(
            member.folder(job.folder, place),
            member.manifest(whole),
            held,
            job.progress,
            job.device,
            job.cache,
        )
        for place, member in enumerate(members)
    ]
    return blend_weights(job.targets, torch.from_numpy(np.array(scores)), held)
