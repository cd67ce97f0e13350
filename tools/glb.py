"""Writes flat-coloured triangles as a binary glTF file."""

import json
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Point = tuple[float, float, float]
Triangle = tuple[Point, Point, Point]


@dataclass
class Part:
    """The triangles of one material, whose colour is written as rrggbb."""

    colour: str
    roughness: float = 0.8
    glows: bool = False
    triangles: list[Triangle] = field(default_factory=list)

    def quad(self, a: Point, b: Point, c: Point, d: Point) -> None:
        self.triangles += [(a, b, c), (a, c, d)]


def linear(colour: str) -> list[float]:
    return [round((int(colour[at : at + 2], 16) / 255) ** 2.2, 4) for at in (0, 2, 4)]


def material(name: str, part: Part) -> dict[str, object]:
    look = {"baseColorFactor": linear(part.colour) + [1.0], "metallicFactor": 0, "roughnessFactor": part.roughness}
    light = {"emissiveFactor": linear(part.colour)} if part.glows else {}
    return {"name": name, "doubleSided": True, "pbrMetallicRoughness": look, **light}


def glb(parts: Mapping[str, Part], empties: Mapping[str, Sequence[float]]) -> bytes:
    """Each part's name is that of its node and of its material."""
    buffer = bytearray()
    views, accessors, meshes = (list[dict[str, object]]() for _ in range(3))
    for index, part in enumerate(parts.values()):
        numbers: dict[Point, int] = {}
        rounded = ((round(x, 3), round(y, 3), round(z, 3)) for triangle in part.triangles for x, y, z in triangle)
        indices = [numbers.setdefault(corner, len(numbers)) for corner in rounded]
        for data in (b"".join(struct.pack("<3f", *corner) for corner in numbers), struct.pack(f"<{len(indices)}I", *indices)):
            views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": len(data)})
            buffer += data
        bounds = {"min": [min(axis) for axis in zip(*numbers)], "max": [max(axis) for axis in zip(*numbers)]}
        accessors.append({"bufferView": 2 * index, "componentType": 5126, "type": "VEC3", "count": len(numbers), **bounds})
        accessors.append({"bufferView": 2 * index + 1, "componentType": 5125, "type": "SCALAR", "count": len(indices)})
        meshes.append({"primitives": [{"attributes": {"POSITION": 2 * index}, "indices": 2 * index + 1, "material": index}]})
    nodes: list[dict[str, object]] = [{"name": name, "mesh": index} for index, name in enumerate(parts)]
    nodes += [{"name": name, "translation": [round(axis, 2) for axis in at]} for name, at in empties.items()]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [material(name, part) for name, part in parts.items()],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(buffer)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer), b"BIN") + buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
