"""Writing small .gr2 files, plain or compressed."""

import struct
import zlib

from content.metin2.granny import oodle, records
from content.metin2.granny.sections import SIGNATURES

WINDOW = 4096
_HEADER = (WINDOW << 9 | 256, (WINDOW // 1024) << 19 | 256, 0x41414141)


class _Encoder:
    def __init__(self):
        self.low, self.span, self.size = 0, 128, 1

    def narrow(self, below, above, whole):
        while self.span <= oodle.LEAST_SPAN:
            self.low, self.span, self.size = self.low << 8, self.span << 8, self.size + 1
        step = self.span // whole
        self.low += below * step
        self.span = (above * step if above < whole else self.span) - below * step

    def uniform(self, value, choices):
        self.narrow(value, value + 1, choices)

    def symbol(self, alphabet, symbol, choices):
        if alphabet.left <= 0:
            alphabet.reshare()
        shared = len(alphabet.bounds) - 1
        known = alphabet.symbols.index(symbol, 1) if symbol in alphabet.symbols[1:] else 0
        place, waiting = known * (known < shared), len(alphabet.symbols) - shared
        self.narrow(*alphabet.bounds[place : place + 2], oodle.ONE)
        alphabet.counts[place] += 1
        alphabet.left -= 1
        if place:
            return
        if waiting:
            self.uniform(int(known > 0), 2)
        if known:
            self.uniform(known - shared, waiting)
            alphabet.recall(known)
        else:
            self.uniform(symbol, choices)
            alphabet.learn(symbol)


def compress(*streams):
    encoder = _Encoder()
    for data in streams:
        contexts, at, last = oodle.Contexts(_HEADER), 0, 0
        while at < len(data):
            code, start = _match(data, at)
            encoder.symbol(contexts.lengths[last], code, 65)
            if code:
                high, rest = divmod(at - start - 1, 1024)
                encoder.symbol(contexts.low, rest % 4, 4)
                encoder.symbol(contexts.high, high, min(at, WINDOW) // 1024 + 1)
                encoder.symbol(contexts.middles[high], rest // 4, min(at // 4 + 1, 256))
            else:
                encoder.symbol(contexts.literals[at % 4], data[at], 256)
            at, last = at + (oodle.LENGTHS[code] or 1), code
    return struct.pack("<9I", *_HEADER * 3) + (encoder.low << 1).to_bytes(encoder.size)


def _match(data, at):
    for code in (64, 61, 30, 7, 2):
        wanted = data[at : at + oodle.LENGTHS[code]]
        start = data.rfind(wanted, max(at - WINDOW, 0), at + len(wanted) - 1)
        if len(wanted) == oodle.LENGTHS[code] and start >= 0:
            return code, start
    return 0, 0


class Shared(list):
    """Records that a member points to one by one."""


class Varying(list):
    """Records that bring their type with them."""


class Transform(tuple):
    pass


class Short(int):
    pass


class _Image:
    """Records from dictionaries. Section 0 holds them, and section 1 their types."""

    def __init__(self):
        self.data, self.pointers = [bytearray(), bytearray()], [[], []]

    def place(self, section, fields):
        """A field is bytes, or else the address that a pointer leads to."""
        start = len(self.data[section])
        for field in fields:
            if isinstance(field, tuple):
                self.pointers[section].append((len(self.data[section]), *field))
            self.data[section] += field if isinstance(field, bytes) else bytes(4)
        return section, start

    def text(self, value):
        return self.place(0, [value.encode("cp949") + b"\0"])

    def rows(self, rows):
        """Their type, and their address."""
        members = [[self.member(value) for value in row.values()] for row in rows]
        described = []
        for name, (kind, inner, width, _) in zip(rows[0], members[0], strict=True):
            described += [_u32(kind), self.text(name), inner, _u32(width), bytes(16)]
        fields = [field for row in members for *_, own in row for field in own]
        return self.place(1, [*described, bytes(32)]), self.place(0, fields)

    def member(self, value):
        if isinstance(value, Short):
            return records.INT16, None, 0, [struct.pack("<H", value)]
        if isinstance(value, int):
            return records.INT32, None, 0, [struct.pack("<i", value)]
        if isinstance(value, str):
            return records.TEXT, None, 0, [self.text(value)]
        if isinstance(value, Transform):
            return records.TRANSFORM, None, 0, [struct.pack("<I16f", 7, *value)]
        if isinstance(value, tuple):
            return records.REAL, None, len(value), [struct.pack(f"<{len(value)}f", *value)]
        if isinstance(value, dict):
            kind, at = self.rows([value])
            return records.POINTER, kind, 0, [at]
        if isinstance(value, Shared):
            kinds, places = zip(*(self.rows([row]) for row in value), strict=True)
            return records.POINTERS, kinds[0], 0, [_u32(len(value)), self.place(0, places)]
        kind, at = self.rows(value)
        if isinstance(value, Varying):
            return records.VARIANT_ARRAY, None, 0, [kind, _u32(len(value)), at]
        return records.ARRAY, kind, 0, [_u32(len(value)), at]


def _u32(value):
    return struct.pack("<I", value)


def granny_file(root, version=7, codec=0):
    """A third section, which nothing points to, cannot be decompressed."""
    image, table = _Image(), {6: 56, 7: 72}[version]
    root_type, root_at = image.rows([root])
    start, body, sections = 32 + table + 3 * 44, b"", b""
    for data, pointers in zip(map(bytes, image.data), image.pointers, strict=True):
        half = len(data) // 2
        block = compress(data[:half], data[half:]) if codec == 2 else data
        at = start + len(body)
        row = (codec, at, len(block), len(data), 4, half, half, at + len(block), len(pointers))
        sections += struct.pack("<9I8x", *row)
        body += block + b"".join(struct.pack("<3I", *pointer) for pointer in pointers)
    sections += struct.pack("<4I28x", 2, start, 5, 1000)
    head = struct.pack("<9I", version, 0, 0, table, 3, *root_type, *root_at).ljust(table, b"\0")
    return sealed(SIGNATURES[version] + bytes(16) + head + sections + body)


def sealed(data):
    """With its size and checksum made right."""
    table = int.from_bytes(data[44:48], "little")
    return data[:36] + struct.pack("<2I", len(data), zlib.crc32(data[32 + table :])) + data[44:]


def banner(indices="Indices", corners=(0, 1, 2, 0, 2, 3)):
    """A square metre with a texture for each half, on a bone that turns it and lifts it 5 m."""
    places = ((0, 0), (1, 0), (1, 1), (0, 1))
    vertices = Varying(
        {"Position": (100 * u, 0, 100 * v), "Normal": (0, -1, 0), "TextureCoordinates0": (u, 1 - v)}
        for u, v in places
    )

    def material(name, *usages, sides=0):
        maps = [{"Usage": x, "Map": {"Texture": {"FromFileName": name}}} for x in usages]
        return {"Material": {"Maps": maps, "ExtendedData": {"Two-sided": sides}}}

    def bone(name, parent, *place):
        transform, unbind = Transform((*place, 1, 0, 0, 0, 1, 0, 0, 0, 1)), (1, 0, 0, 0, 0) * 3
        return {"Name": name, "ParentIndex": parent, "Transform": transform} | {
            "InverseWorldTransform": (*unbind, 1)
        }

    number = Short if indices == "Indices16" else int
    mesh = {
        "PrimaryVertexData": {"Vertices": vertices},
        "PrimaryTopology": {
            "Groups": [{"MaterialIndex": n, "TriFirst": n, "TriCount": 1} for n in (0, 1)],
            indices: [{"Int": number(corner)} for corner in corners],
        },
        "MaterialBindings": [
            material("D:\\Ymir work\\돌.dds", "Diffuse Color"),
            material("leaf.dds", "Diffuse Color", "Opacity", sides=1),
        ],
        "BoneBindings": [{"BoneName": "pole"}],
    }
    bones = [
        bone("root", -1, 0, 0, 500, 0, 0, 0, 1),
        bone("pole", 0, 0, 0, 0, 0, 0, *[0.5**0.5] * 2),
    ]
    return {"Models": Shared([{"Skeleton": {"Bones": bones}, "MeshBindings": [{"Mesh": mesh}]}])}
