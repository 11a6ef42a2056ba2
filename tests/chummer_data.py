"""A data folder of our own making, laid out as Chummer's is."""


def tags(name, /, *inner, **values):
    return f"<{name}>{''.join(f'<{key}>{value}</{key}>' for key, value in values.items())}{''.join(inner)}</{name}>"


def weapon(name, *inner, source="SR4", **values):
    usual = {"category": "Assault Rifles", "type": "Ranged", "damage": "6P", "ap": -1, "mode": "SA/BF", "rc": 0}
    return tags("weapon", *inner, name=name, **usual | {"ammo": "30(c)", "source": source, "page": 318} | values)


def critter(name, figure, *inner):
    attributes = {f"{short}min": figure for short in ("bod", "agi", "rea", "str", "cha", "int", "log", "wil", "edg")}
    return tags("metatype", *inner, name=name, category="Critters", source="RW", page=9, **attributes)


def write_folder(folder, more_guns=0):
    guns = [
        weapon("Wasp 9", tags("mods", mod="Gas Vent 2")),
        weapon("Reed Blade", category="Blades", type="Melee", damage="(STR/2)+2P", reach=1, source="AR"),
        weapon("Pocket Tube", category="Grenade Launchers", damage="Grenade"),
        weapon("Grenade: Thunder", category="Gear", damage="9S (-3/m)", ap="-"),
        *(weapon(f"Hornet {number}") for number in range(more_guns)),
    ]
    bite = '<powers><power select="Bite: DV 4P, AP 0">Natural Weapon</power><power>Fear</power></powers>'
    files = {
        "weapons.xml": tags("weapons", *guns) + tags("mods", tags("mod", name="Gas Vent 2", rc=2, rcgroup=3)),
        "custom_mine_weapons.xml": tags("weapons", weapon("Home Brew", source="AR")),
        "override_mine_weapons.xml": tags("weapons", weapon("Home Brew", damage="7P", source="AR")),
        "armor.xml": tags("armors", tags("armor", name="Rain Cape", b=5, i=3, source="SR4", page=326)),
        "spells.xml": tags(
            "spells",
            tags(
                "spell",
                name="Hush",
                descriptor="Direct",
                type="M",
                range="LOS(A)",
                damage="S",
                dv="(F/2)+1",
                source="SR4",
            ),
        ),
        "critters.xml": tags(
            "metatypes",
            critter("Raven", 2),
            critter(
                "Marsh Hound",
                4,
                bite,
                tags("bonus", initiativepass=1),
                '<skills><skill rating="3">Dodge</skill></skills>',
            ),
            critter("Fog Wisp", "F+1", '<skills><skill rating="F">Dodge</skill></skills>'),
        ),
        "vehicles.xml": tags("vehicles", tags("vehicle", name="Tin Mule", body=6, armor=8, pilot=2, source="AR")),
        "books.xml": tags("books", tags("book", name="Armoury", code="AR")),
    }
    folder.mkdir()
    for name, body in files.items():
        (folder / name).write_text(tags("chummer", body))
    return folder
