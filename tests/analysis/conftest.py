"""Short texts in which a few words keep or change their meaning."""

import pytest

ANIMAL = """A mouse ran across the kitchen floor and hid under the stove.
The cat caught a mouse in the barn last night.
We set a trap with cheese to catch the mouse.
An owl swooped down on a mouse in the field.
The mouse had made a nest of straw in the attic.
A tiny grey mouse was nibbling at the crumbs.
She screamed when a mouse darted out of the cupboard.
Mice had gnawed a hole in the sack of grain.
The mouse twitched its whiskers and squeaked.
Rats and mice infested the old cellar.
The snake swallowed a dead mouse whole.
A frightened mouse scurried back into its hole."""
DEVICE = """Click the left mouse button to open the file.
My wireless mouse needs a new battery.
Move the mouse until the cursor is over the icon.
The laptop came with a keyboard and a mouse.
Plug the mouse into a USB port.
Use the mouse wheel to scroll down the page.
He bought an optical mouse for his computer.
Drag the window across the screen with the mouse.
The driver for this mouse will not install.
Select the text with your mouse and copy it.
Gaming mice have extra buttons and a fast sensor.
I prefer a touchpad to a mouse when I edit spreadsheets."""
WEEK_ON_A_FARM = """The harvest will begin next week if the barley is dry.
Two lambs were born last week.
He ploughed the lower field in a week.
The cows have been out to grass for three weeks.
We take eggs to the market once a week.
It rained all week and the hay rotted.
The shearers come for a week in June.
The mare is due to foal in two weeks.
Within a week the seedlings had come up.
They mended the fences during the first week of spring.
The orchard will be in blossom this week.
Every week the shepherd moves his flock."""
WEEK_IN_AN_OFFICE = """The software update will ship next week.
Our server crashed twice last week.
She wrote the whole database layer in a week.
The invoice has been overdue for three weeks.
We back up the laptops once a week.
I spent all week answering emails from clients.
The auditors will be here for a week in March.
The website goes live in two weeks.
Within a week the bug had been fixed.
Sales doubled during the first week of the campaign.
The budget meeting is later this week.
Every week the manager reviews our code."""
BOOKMARK = """The browser crashes when I drag a bookmark to the toolbar.
Imported bookmarks are missing from the menu after the update.
Right-click a bookmark to open its URL in a new tab.
My bookmarks do not sync between the laptop and the phone.
The icon of each bookmark disappears when the browser restarts.
Deleting a bookmark folder freezes the browser window."""

BENCH = """Nos sentamos en un banco del parque a descansar.
El anciano dormía en un banco de madera.
Pintaron de verde los bancos del jardín.
Dejó el abrigo sobre el banco de piedra.
Los niños saltaban encima del banco de la plaza.
Me senté en el banco a leer bajo los árboles.
El carpintero arregló la pata rota del banco.
Había una pareja sentada en el banco junto al lago."""
BANK = """El banco me concedió un préstamo para la casa.
Abrí una cuenta de ahorros en el banco.
Los bancos han subido los tipos de interés.
El banco cobra comisiones por cada transferencia.
Ingresó el cheque en el banco esta mañana.
El banco quebró y los clientes perdieron su dinero.
Debe al banco la mitad de la hipoteca.
Las acciones del banco cayeron en la bolsa."""


@pytest.fixture(scope="session")
def spanish():
    pytest.importorskip("onnxruntime")
    return BENCH.splitlines(), BANK.splitlines()


@pytest.fixture(scope="session")
def texts():
    named = {
        "animal": ANIMAL,
        "device": DEVICE,
        "farm": WEEK_ON_A_FARM,
        "office": WEEK_IN_AN_OFFICE,
        "bookmark": BOOKMARK,
    }
    return {name: text.splitlines() for name, text in named.items()}


@pytest.fixture(scope="session")
def old(texts):
    return texts["animal"] + texts["farm"]


@pytest.fixture(scope="session")
def new(texts):
    return texts["device"] + texts["office"]


@pytest.fixture(params=["default", "contextual"])
def method(request):
    if request.param == "contextual":
        pytest.importorskip("onnxruntime")
    return request.param
