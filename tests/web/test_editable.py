"""What the editor's boxes hold."""

from slagbord.campaigns import Edit, create_campaign
from slagbord.web.table.editable import Editable


def test_a_list_reads_back_as_it_stands_in_its_box(tmp_path):
    with create_campaign(tmp_path / "saga", "vern") as saga:
        saga.set_house_rules('[vern.traits.bulky]\nname = "Lang, tung"\ntext = "Hard to hide."')
        knife = {"type": "Kniv", "traits": ["bulky", "keen"]}
        saga.do(saga.command("import")(sheets=[{"name": "Siv", "weapons": [knife]}]))
        written = Editable(saga.world(), saga.character("Siv").id).written("weapons.1.traits")
        saga.do(Edit(actor="Siv", changes={"weapons.1.traits": f"{written}, Lett"}))
        assert saga.character("Siv").weapons[0].traits == ("bulky", "keen", "light")
        assert "keen" not in written
