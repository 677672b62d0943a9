from cardlab import beggar


def test_history_accounts_for_every_card():
    game = beggar.play("kleber-1999", tricks=True)
    assert len(game.history) == game.tricks
    assert sum(len(entry["pile"]) for entry in game.history) == game.history[-1]["cards"] == 5790


def test_a_game_keeps_its_rules():
    game = beggar.play("casella-2024", pile="reversed")
    assert game.to_json()["house_rules"] == {"pile": "reversed"}
    assert "pile reversed" in str(game)
    assert game.columns()["cards"][-1] == beggar.play(game).cards == 141
    assert "house_rules" not in beggar.play("casella-2024").to_json()
