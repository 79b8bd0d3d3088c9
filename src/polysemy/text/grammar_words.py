"""The function words of languages other than English.

A wordnet has entries that are spelled like them: Spanish "la" is also a note, and "de" a letter.
"""

from functools import cache
from typing import NamedTuple

# Before the bar stand the determiners. A word with a star is a noun where it follows one of them.
_WORDS = {
    "ar": """| في من إلى الى على عن مع هذا هذه ذلك تلك الذي التي الذين هو هي هم أنا نحن أنت أن ان إن
    لا لم لن ما ماذا قد لقد كان كانت يكون ليس و أو ثم لكن بل إذا كل بعض بعد قبل عند حتى بين هل كما
    له لها به بها فيه فيها منذ أي يا وفي ومن وقد وهو وهي""",
    "bg": """| и в във на с със за от до по към при без под над че да не ще се си е са съм сме сте
    беше бяха бил била аз ти той тя то ние вие те го я ги му ѝ им ми ме ни ви този тази това тези
    който която което които но или ако като как какво ли а след преди""",
    "ca": """el la els les un una uns unes del al aquest aquesta meu meva seu seva | l d de dels a
    als en amb per pel sense sobre* entre fins i o ni però si que qui com quan on no jo tu ell ella
    nosaltres ells elles em et es se ens us li ho hi és són era* eren ser* ha han he has hem havia
    va van vaig està estan molt més ja també això tot""",
    "cs": """| a i v ve na s se z ze k ke o u do od po pro při za před bez že aby ale nebo když jak
    co kdo který která které já ty on ona ono my vy oni mi mě ho mu ji si ten ta to toto tento je
    jsou jsem jsi jsme byl byla bylo byli být bude by ne tak už také jeho její můj""",
    "da": """en et den det de min mit sin sit | og i på af til for fra med om ved over under efter
    at som der men eller hvis når da så ikke jeg du han hun vi mig dig sig ham hende os dem er var
    være været har havde have* blev bliver kan kunne skal skulle vil ville må denne dette hans""",
    "de": """der die das den dem des ein eine einen einem einer eines | kein keine keinen mein meine
    meinen meinem meiner dein deine sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer unser
    unsere dieser diese dieses diesen diesem jeder jede jeden jedes alle ich du er sie es wir man
    mich dich sich uns euch mir dir ihm ihn ihnen an am ans auf aus bei beim bis durch für gegen
    hinter in im ins mit nach neben ohne seit über um unter von vom vor wegen während zu zum zur
    zwischen ab und oder aber denn sondern dass daß weil wenn ob als wie was wer wo da dann doch so
    also auch nur noch schon sehr nicht ja bin bist ist sind seid war waren wäre gewesen habe hast
    hat haben hatte hatten hätte werde wirst wird werden wurde wurden würde worden kann kannst
    können konnte muss muß musst müssen musste soll sollen sollte will willst wollen wollte darf
    möchte""",
    "el": """ο η το οι τα του της των τον την τη τους τις ένας μια μία ένα | και ή αλλά αν ότι που
    πως να θα δεν μη μην σε στο στη στην στον στα στους στις από για με προς ως εγώ εσύ αυτός αυτή
    αυτό αυτά μου σου μας σας είναι ήταν είμαι έχει έχω έχουν είχε πολύ""",
    "es": """el la los las un una unos unas del al este esta ese esa mi mis tu tus su sus | lo estos
    estas esos esas esto eso aquel nuestro nuestra a ante bajo* con contra de desde durante en entre
    hacia hasta para por según sin sobre* tras y e o u ni pero sino si que qué porque como cómo
    cuando donde quien cual cuyo aunque yo tú él ella ello nosotros ellos ellas usted me te se nos
    os le les mí ti sí no ya muy más menos tan también todo* toda todos todas cada otro otra ser*
    soy eres es somos son* era* eran fue fueron sea será sido estar estoy está estás estamos están
    estaba estaban haber* he has ha hemos han había habían hay haya*""",
    "et": """| ja ning või aga et kui kes mis see seda need ma mina sa sina ta tema me meie te nad
    nemad on oli olid olen oled olla ei ka oma siis nii""",
    "eu": """| eta edo baina ez bai da dira zen ziren du dute dut zuen ditu naiz gara dago daude bat
    hau hori hura ni zu gu nire bere ere oso""",
    "fa": """| و در به از که را با برای تا این آن یک من تو او ما شما آنها است هست بود شد هم یا اما
    اگر چه نه بر خود می ها""",
    "fi": """| ja tai mutta että jos kun kuin koska sekä ei en et emme eivät on ovat olen olet
    olemme oli olivat olin olla ollut minä sinä hän me te he se ne tämä tuo nämä sen sitä hänen
    minun joka jotka mikä mitä myös niin vain jo kanssa""",
    "fr": """le la les l un une du des au aux ce cet cette ces mon ma mes ton* ta tes son* sa ses |
    notre nos votre vos leur leurs d de à en dans par pour sur sous avec sans chez vers* entre
    contre depuis pendant avant après et ou où mais donc or* ni car* si que qu qui quoi dont comme
    quand je j tu il elle on nous vous ils elles me m te t se s moi toi lui eux y c ça cela ne n
    pas* plus très aussi tout tous toute toutes être* suis es est* sommes* êtes sont était étaient
    été* sera soit fut avoir* ai as* a avons avez ont avait avaient eu""",
    "gl": """o a os as un unha do da dos das no na este esta meu miña seu súa | de en con por polo
    pola para sen sobre* entre ao á e ou nin pero se que como cando onde non eu ti el ela nós eles
    me te lle nos é son* era* foi ser* está están hai moi máis xa""",
    "he": """| של את על אל עם מן כי אם או אבל גם רק לא כן זה זו זאת אלה הוא היא הם הן אני אתה אנחנו
    היה הייתה היו יש אין כל מה מי אשר כמו בין עד לפני אחרי לי לו לה שלי שלו שלה אותו אותה""",
    "hi": """| का की के को में से पर ने और या लेकिन कि है हैं था थी थे हूँ हो यह वह ये वे मैं हम तुम
    आप इस उस एक भी ही तो नहीं लिए जो रहा रही रहे""",
    "hr": """| i a ali ili da ako jer kad kada kao što tko ko koji koja koje u na s sa z iz za od do
    po o pri prema bez kroz ja ti on ona ono mi vi oni me te ga ju mu joj ih im se si sam je smo ste
    su bio bila bilo biti će ću bi ne nije li taj ta to ovaj ova ovo moj svoj njegov""",
    "hu": """a az egy | és vagy de hogy ha mert mint is nem sem meg el be ki fel le én te ő mi ti ők
    ez azt ezt aki ami amely van volt vannak lesz csak már még nagyon után előtt""",
    "id": """| yang dan atau tetapi tapi karena kerana jika kalau bahwa bahawa di ke dari daripada
    pada kepada untuk dengan dalam oleh ini itu saya aku kamu anda dia ia kami kita mereka adalah
    ialah akan sudah telah sedang tidak bukan juga sangat sebuah seorang para""",
    "is": """| og eða en að sem ef þegar í á af til frá með um við fyrir eftir úr ég þú hann hún það
    þið þeir þær þau mig mér sig sér er eru var voru vera verið hefur hafa hafði ekki þessi
    þetta""",
    "it": """il lo la l i gli le un uno una del dello della dell dei degli delle al allo alla all ai
    nel nella nell sul sulla sull questo questa mio mia suo sua | agli alle dal dalla dall dai nei
    nelle negli sui di d a ad da in con su per tra fra senza e ed o ma se che chi cui come quando
    dove perché io tu lui lei noi voi loro mi ti si ci c vi ne me te non più già molto anche quello
    quella tutto tutti essere* sono sei è siamo era* erano fu sia sarà stato* stata stati* avere ho
    hai ha abbiamo hanno aveva""",
    "ja": """| は が を に へ と で の も や か ね よ わ な だ た て ば し ん お ご から まで より
    ので のに けど けれど でも しか だけ ほど など って には では とは への での との にも について
    として という ため よう ように ような こと もの これ それ あれ どれ この その あの どの ここ
    そこ どこ 私 僕 彼 彼女 彼ら あなた たち 達 さん です でした でしょう だった だろう である
    であった ではない ます ました ません ない なかった たい いる いた いて います いました いない
    ある あった あります ありません する した して します しました しない
    している していた される された れる られる なる なった なり なります ください なさい
    しまった しまう しまいました そして しかし また とても もう まだ いう""",
    "ko": """| 이 그 저 나 너 우리 나는 내 내가 그는 그녀 그녀는 것 것은 것이 것을 수 등 및 그리고
    그러나 또는 은 는 을 를 에 의 가 안 못 더 있다 없다 이다""",
    "lt": """| ir ar bet o kad jei kai kaip nes į iš su be ant prie po per nuo iki apie dėl už aš tu
    jis ji mes jūs jie jos jo man mano savo tai tas ta šis ši kuris kuri kas yra buvo būti bus
    ne""",
    "nb": """en ei et ein eit den det de dei min mitt sin sitt | og i på av til for fra frå med om
    ved over under etter å at som men eller hvis når da så ikke ikkje jeg eg du han hun ho vi meg
    deg seg ham henne oss dem er var være vere vært har hadde ha ble blir kan kunne skal skulle vil
    ville må denne dette hans""",
    "nl": """de het een deze die dit dat mijn zijn haar* ons onze hun | ik jij je u hij zij ze wij
    we mij me hem hen zich men er aan bij door in met na naar om onder op over te tot uit van voor
    zonder tegen tussen en of maar want dus als dan toen omdat wat wie waar hoe niet geen ook nog al
    wel zo ben bent is was* waren geweest heb hebt heeft hebben had hadden word wordt worden werd
    zal zullen zou kan* kunnen kon moet moeten wil*""",
    "pl": """| i a oraz lub albo ale że żeby aby bo jeśli gdy jak czy w we na z ze do od po o u za
    przy przez dla bez pod nad przed ja ty on ona ono my wy oni mnie mi go mu jej jego ich się sobie
    ten ta to te tym tego który która które co kto jest są jestem był była było byli być będzie nie
    tak już też bardzo mój swój""",
    "pt": """o a os as um uma do da dos das no na nos nas ao à este esta esse essa meu minha seu
    sua | aos às de em com por pelo pela para sem sobre entre até num numa e ou nem mas se que
    porque como quando onde quem eu tu ele ela nós eles elas você me te lhe isso isto não já muito
    mais também todo todos ser* sou é somos são era* eram foi foram estar estou está estão estava
    há tem têm tinha""",
    "ro": """un o unui unei | și şi sau dar iar că să dacă când cum ce cine care de la în pe cu din
    pentru prin fără sub peste după spre eu tu el ea noi voi ei ele mă te se îl îi le ne mi lui lor
    al a ai ale cel cea acest această este e sunt era fost fi am are au ar va vor nu mai foarte""",
    "ru": """| и а но или да что чтобы если как когда где кто в во на с со к ко у о об от до из за
    по для при про без под над перед через я ты он она оно мы вы они меня мне тебя тебе его ему её
    ее ей нас нам вас вам их им себя мой моя свой этот эта это эти тот та то те который которая
    которые весь все всё не ни нет бы же ли уже так очень только быть был была было были будет""",
    "sk": """| a i aj ale alebo že aby ak keď ako čo kto ktorý ktorá ktoré v vo na s so z zo k ku o
    u do od po pre pri za pred bez ja ty on ona ono my vy oni mi ma ho mu ju sa si ten tá to toto je
    sú som sme bol bola bolo boli byť bude by nie tak už jeho jej môj""",
    "sl": """| in ali pa a da če ko ker kot kaj kdo ki v na s z iz za od do po o pri k ob brez med
    pred jaz ti on ona mi vi oni me ga jo mu ji jih se si sem je smo ste so bil bila bilo biti bo bi
    ne ni ta to tudi že zelo moj svoj""",
    "sq": """një | dhe e i të së ose por se që nëse kur si në me nga për pa mbi nën te tek unë ti ai
    ajo ne ju ata ato më u ky kjo është janë ishte jam ka kanë kam do nuk po shumë""",
    "sv": """en ett den det de min mitt sin sitt | och i på av till för från med om vid över under
    efter att som men eller när då så inte jag du han hon vi ni mig dig sig honom henne oss dem är
    var vara* varit har hade ha blev blir kan kunde ska skulle vill måste denna detta hans""",
    "th": """| และ หรือ แต่ ที่ ซึ่ง ของ ใน บน กับ จาก ถึง เพื่อ โดย ว่า ถ้า เพราะ เมื่อ จะ ได้ ให้ แล้ว
    กำลัง ยัง ก็ ไม่ เป็น คือ อยู่ มี นี้ นั้น ฉัน ผม คุณ เขา เธอ เรา มัน การ ความ ครับ ค่ะ นะ มาก""",
    "tr": """bir bu şu o | ve veya ama ile için gibi kadar de da ki mi mı mu mü ne ben sen biz siz
    onlar beni bana onu ona onun benim değil var yok çok daha en her sonra önce""",
    "uk": """| і й та а але або що щоб якщо як коли де хто в у на з із зі до від за по для при про
    без під над я ти він вона воно ми ви вони мене мені його йому її їх себе мій свій цей ця це ці
    той який яка які не ні б би же вже так дуже бути був була було були буде є""",
    "zh": """| 的 地 得 了 着 过 是 在 和 与 或 但 但是 而 而且 因为 所以 如果 就 也 都 还 又 很
    不 没 没有 把 被 给 对 从 向 为 于 以 之 我 你 您 他 她 它 我们 你们 他们 们 这 那 这个 那个
    这些 那些 一 个 一个 些 吗 呢 吧 啊 什么 里 上 有 要 会 能 可以""",
}
_SAME_AS = {"bs": "hr", "hbs": "hr", "sr": "hr", "ms": "id", "nn": "nb"}


class GrammarWords(NamedTuple):
    """In lower case."""

    words: frozenset[str]
    determiners: frozenset[str]
    also_nouns: frozenset[str]


@cache
def grammar_words(language: str) -> GrammarWords:
    """Empty for a language that has no list."""
    determiners, _, others = _WORDS.get(_SAME_AS.get(language, language), "").partition("|")
    marked = f"{determiners} {others}".split()
    return GrammarWords(
        words=frozenset(word.rstrip("*") for word in marked),
        determiners=frozenset(word.rstrip("*") for word in determiners.split()),
        also_nouns=frozenset(word[:-1] for word in marked if word.endswith("*")),
    )
