import os

import pytest

from content.metin2.properties import read_registry
from content.metin2.resolver import Resolver, default_roots
from tests.support.maps import property_file, write_files


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        ("D:\\Ymir work\\Zone\\A, b.DDS", "Zone/ymir work/zone/a, B.dds"),
        ("d:/ymir work//./tree/oak.spt", "d_/Ymir Work/tree/oak.spt"),
        ("textureset\\A1.txt", "textureset/textureset/a1.txt"),
        ("d:/ymir work/나무.dds", "ymir work/나무.dds"),
        ("d:/ymir work/나무.dds", os.fsdecode("ymir work/나무.dds".encode("cp949"))),
        ("d:/ymir work/똠/성문.dds", "ymir work/똠/성문.dds".encode("cp949").decode("cp1252")),
        ("d:/ymir work/Tür.dds", "ymir work/Tür.dds"),
    ],
)
def test_a_path_is_found_whatever_its_drive_slashes_and_case(tmp_path, virtual, real):
    write_files(tmp_path, {real: "x"})

    assert Resolver([tmp_path]).find(virtual) == tmp_path / real


def test_a_later_root_and_a_patch_win_and_each_conflict_is_noted(tmp_path):
    names = [f"{x}/ymir work/a.dds" for x in ("one/Zone", "one/metin2_patch_1", "two")]
    write_files(tmp_path, dict.fromkeys(names, "x"))
    one, two = tmp_path / "one", tmp_path / "two"

    resolver = Resolver([one, two])

    assert [(x.hidden, x.used) for x in resolver.conflicts] == [
        (str(tmp_path / a), str(tmp_path / b)) for a, b in (names[:2], names[1:])
    ]
    assert Resolver([two, one]).find("d:/ymir work/a.dds") == tmp_path / names[1]


def test_no_path_or_link_leads_out_of_the_roots(tmp_path):
    write_files(tmp_path, {"outside/a.dds": "x", "root/ymir work/b.dds": "x"})
    inside = tmp_path / "root" / "ymir work"
    (inside / "link.dds").symlink_to(tmp_path / "outside" / "a.dds")
    (inside / "folder").symlink_to(tmp_path / "outside")
    (inside / "cycle").symlink_to(inside)
    (inside / "alias.dds").symlink_to(inside / "b.dds")

    resolver = Resolver([tmp_path / "root"])

    for name in ("link.dds", "folder/a.dds", "../../outside/a.dds", f"{tmp_path}/outside/a.dds"):
        assert resolver.find(f"d:/ymir work/{name}") is resolver.find(name, inside) is None
        assert resolver.within(inside, name) is None
    assert resolver.find("d:/ymir work/alias.dds")
    assert {str(inside / "link.dds"), str(inside / "folder")} <= resolver.refused.keys()


def test_the_default_root_is_the_nearest_folder_with_a_clients_folders(tmp_path):
    write_files(tmp_path, {"a/TextureSet/x.txt": "", "a/map/m/setting.txt": "", "b/c/m/s.txt": ""})

    assert default_roots(tmp_path / "a/map/m") == [tmp_path / "a"]
    assert default_roots(tmp_path / "b/c/m") == []


def test_the_default_root_of_an_unpacked_client_is_above_its_archives(tmp_path):
    names = "Outdoor/map/m/setting.txt", "Outdoor/ymir work/a.dds", "Property/property/a.prb"
    write_files(tmp_path / "pack", dict.fromkeys(names, ""))

    assert default_roots(tmp_path / "pack/Outdoor/map/m") == [tmp_path / "pack"]


def test_of_two_properties_with_one_id_the_later_wins(tmp_path):
    files = {f"{x}/property/{x}.prt": property_file(5, "Tree", TreeFile=x) for x in "ab"}
    write_files(tmp_path, files | {"a/property/reserve": "5\n", "a/property/bad.prb": "?"})

    registry = read_registry(Resolver([tmp_path / "b", tmp_path / "a"]), "cp949")

    assert registry.properties[5].file == "a"
    assert (len(registry.conflicts), len(registry.faults)) == (1, 1)
