"""The short words by which a text's language is recognised."""

# Words that are also common in English, such as "die" and "son", are left out of the others.
_COMMONEST = {
    "en": "the and of with that this is are was were have has from it not you they which",
    "de": "der das und ist nicht ein eine einen einem dem des ich sie wir mit auf für von zu zum "
    "zur im sich auch wird sind aus bei nach er es wie noch aber oder mein meine",
    "fr": "le la les de des du un une et est dans sur avec pas que qui je il elle nous vous ils au "
    "aux ce cette sont mais en ne se sa ses mon été très",
    "es": "el la los las de del un una y es en que por con para se su sus al lo pero como está "
    "muy mi yo más este esta fue le hay",
    "it": "il la le lo gli di del della dei un una è che con sono nel nella si da al alla ma "
    "anche questo più sul sulla mi ho",
    "pt": "os um uma de da dos das em na é que com para por se não ao mais mas eu ele ela está foi",
    "nl": "het de een en van ik niet op te dat zijn voor aan er ook naar bij hij zij wij maar",
    "sv": "och att det som en ett är på av för inte jag har med de om",
    "da": "og det som en et er på af ikke jeg har med til de der",
    "nb": "og det som en et er på av ikke jeg har med til de",
    "pl": "się nie na że jest jak ale od po za czy tak przez dla",
    "cs": "se na je že pro jsem jako ale od po za tak jsou",
    "ro": "și în de la cu un pe este nu din pentru sunt se",
    "fi": "ja ei että oli ovat se hän mutta kun myös olen",
    "hu": "az és hogy nem egy meg de volt van csak",
    "tr": "bir ve bu için ile de da çok ne daha gibi",
    "id": "yang dan di ini itu dengan untuk tidak dari ke saya akan",
}

SHORT_WORDS = {language: frozenset(words.split()) for language, words in _COMMONEST.items()}
ALL_SHORT_WORDS: frozenset[str] = frozenset().union(*SHORT_WORDS.values())
