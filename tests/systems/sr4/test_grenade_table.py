def test_a_misread_grenade_dv_is_refused_and_not_taken_as_harmless(command, tmp_path):
    pack = tmp_path / "misread.toml"
    pack.write_text('[[override]]\ntable = "grenade-damage"\nrow = "Fragmentation"\nset = {DV = "l2P"}')
    words = ["--pool", 8, "--strength", 4, "--range", 5, "--grenade", "frag", "--pack", pack]
    assert "row 'Fragmentation', column 'DV'" in command.error("calc", "sr4.grenade", *words)
