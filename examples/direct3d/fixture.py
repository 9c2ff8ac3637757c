"""Reads a fixture: its shaders, and the scene that its leading comments describe (see README.md)."""

import itertools
import math
import re
import struct
from dataclasses import asdict, dataclass, field
from pathlib import Path

Values = list[float]

GREEN = [0.0, 1.0, 0.0, 1.0]
CORNERS = [[x, y, 0.0, 1.0] for y in (-1.0, 1.0) for x in (-1.0, 1.0)]
SAMPLER_PARAMETERS = ["wrap_s", "wrap_t", "wrap_r", "min_filter", "min_lod", "max_lod", "compare"]
ESSL3_VERSION = "#version 300 es\n"
ESSL1_VERTEX = "attribute vec4 position; void main() { gl_Position = position; }\n"
ESSL3_VERTEX = ESSL3_VERSION + "in vec4 position; void main() { gl_Position = position; }\n"


class FixtureError(Exception):
    """A fixture's leading comments make no sense."""


@dataclass
class Scene:
    """What the host draws with, and what it must find afterwards."""

    attributes: dict[str, list[Values]] = field(default_factory=lambda: {"position": CORNERS})
    uniforms: dict[str, list[float | str]] = field(default_factory=dict)
    blocks: dict[str, list[int]] = field(default_factory=dict)
    textures: dict[str, Values] = field(default_factory=dict)
    samplers: dict[str, dict[str, str]] = field(default_factory=dict)
    depth_range: Values = field(default_factory=lambda: [0.0, 1.0])
    points: bool = False
    instances: int = 1
    clockwise: bool = False
    upper_left: bool = False
    samples: int = 1
    clear: float = 0
    feedback: dict[str, list[Values]] = field(default_factory=dict)
    outputs: dict[str, Values] = field(default_factory=lambda: {"0": GREEN})
    depth: Values = field(default_factory=list)
    only: str = "direct3d"


@dataclass
class Fixture:
    name: str
    spec: str
    vertex: str
    fragment: str
    extensions: list[str] = field(default_factory=list)
    scene: Scene = field(default_factory=Scene)

    def request(self, target: str) -> dict[str, object]:
        """The line for `subtend batch`."""
        program = {"vertex": self.vertex, "fragment": self.fragment, "extensions": self.extensions}
        feedback = {"varyings": list(self.scene.feedback), "mode": "interleaved"}
        return {"id": self.name, "spec": self.spec, "to": target, "feedback": feedback, **program}

    def job(self, reply: object) -> dict[str, object]:
        """The line for the host."""
        return {"reply": reply, "scene": asdict(self.scene)}


def load(path: Path) -> Fixture:
    fragment = path.read_text(encoding="utf-8")
    spec, vertex = ("webgl2", ESSL3_VERTEX) if fragment.startswith(ESSL3_VERSION) else ("webgl1", ESSL1_VERTEX)
    if path.with_suffix(".vert").exists():
        vertex = path.with_suffix(".vert").read_text(encoding="utf-8")
    fixture = Fixture(path.stem, spec, vertex, fragment)
    fixture.extensions = sorted(set(re.findall(r"(?m)^#extension (GL_\w+)", f"{vertex}\n{fragment}")))

    lines = fragment.removeprefix(ESSL3_VERSION).splitlines()
    comments = list(itertools.takewhile(lambda line: line.startswith("//"), lines))
    if not comments:
        raise FixtureError(f"{path}: the first comment must say what the fixture shows")
    for comment in comments[1:]:
        try:
            _apply(comment.removeprefix("//"), fixture.scene)
        except (ValueError, struct.error) as error:
            raise FixtureError(f"{path}: `{comment}`: {error}") from error
    return fixture


def _apply(setting: str, scene: Scene) -> None:
    subject, _, text = setting.partition("=")
    match subject.split():
        case ["attribute", name]:
            scene.attributes[name] = [_numbers(corner) for corner in text.split("|")]
        case ["uniform", name]:
            # JSON has no number for infinity or NaN.
            scene.uniforms[name] = [value if math.isfinite(value) else str(value) for value in _numbers(text)]
        case ["block", name]:
            _write_words(text, scene.blocks.setdefault(name, []))
        case ["texture", name]:
            scene.textures[name] = _numbers(text)
        case ["sampler", name]:
            for parameter, value in map(str.split, text.split(",")):
                if parameter not in SAMPLER_PARAMETERS:
                    raise ValueError(f"no sampler has `{parameter}`")
                scene.samplers.setdefault(name, {})[parameter] = value
        case ["feedback", name]:
            scene.feedback[name] = [_numbers(corner) for corner in text.split("|")]
        case ["clockwise"]:
            scene.clockwise = True
        case ["upper_left"]:
            scene.upper_left = True
        case ["samples"]:
            scene.samples = int(text)
        case ["clear"]:
            scene.clear = float(text)
        case ["depth_range"]:
            scene.depth_range = _numbers(text)
        case ["points"]:
            scene.points = True
        case ["instances"]:
            scene.instances = int(text)
        case ["output", location] if int(location) in range(8):
            scene.outputs[location] = _numbers(text)
        case ["depth"]:
            scene.depth = _numbers(text)
        case ["only"] if text.strip() in ("direct3d", "gl", "windows"):
            scene.only = text.strip()
        case ["after"]:
            pass  # This host draws only what the last pass leaves.
        case _:
            raise ValueError("no such setting")


def _numbers(text: str) -> Values:
    if not text.strip():
        raise ValueError("no values")
    return [float(word) for word in text.split()]


def _write_words(text: str, words: list[int]) -> None:
    at = len(words)
    for token in text.split():
        if token.startswith("@"):
            at = int(token[1:]) // 4
            continue
        words.extend([0] * (at + 1 - len(words)))
        words[at] = int.from_bytes(struct.pack("<f", float(token)), "little") if "." in token else int(token) % 2**32
        at += 1
