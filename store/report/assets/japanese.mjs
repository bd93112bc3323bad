// All that both pages say in Japanese. A language model wrote it.
import { cutOf } from "../../checker/dealing.mjs";
import { chipsText, countText } from "./amounts.mjs";

/** @type {Record<string, string>} */
const SUIT_NAMES = { S: "スペード", H: "ハート", D: "ダイヤ", C: "クラブ" };

/** @param {number} net */
const resultInJapanese = (net) =>
  net > 0 ? `${chipsText(net)}の勝ち` : net < 0 ? `${chipsText(net)}の負け` : "差し引きゼロ";

/** @type {(what: string) => (card: string, total: string) => string} */
const totalInBrackets = (what) => (card, total) => `${what}${card}${total && `（${total}）`}`;

/** @param {Rules} rules */
function dealerRulesInJapanese(rules) {
  const [lowest, highest] = rules.double.split("-");
  const totals =
    rules.double === "any"
      ? "最初の2枚ならソフトハンドでも"
      : `ハード${lowest}${lowest === highest ? "" : `〜${highest}`}で`;
  const takes = rules.original_bets_only ? "失うのは最初のベットだけです" : "ダブルやスプリットの分も失います";
  const looks =
    rules.peek === "ace" ? "アップカードがAのときだけホールカードを確認します" : "ホールカードを確認しません";
  const early = "ベットの半分でサレンダーできます。あとでディーラーがブラックジャックになっても有効です。";
  return [
    `ブラックジャックの配当は${rules.natural_pays.replace(":", "対")}、ほかの勝ちは1対1です。`,
    `ディーラーは${rules.stand_on - 1}以下でヒット、${rules.stand_on}以上でスタンドします。${rules.hit_soft_17 ? "ただしソフト17ではヒットします。" : ""}`,
    !rules.hole_card
      ? `ディーラーの2枚目はプレイのあとに配られます。ブラックジャックなら、${takes}。`
      : rules.peek === "all"
        ? "ディーラーはプレイの前に、ホールカードでブラックジャックを確認します。"
        : `ディーラーは${looks}。あとでブラックジャックとわかった場合、${takes}。`,
    rules.double === "none"
      ? "ダブルはできません。"
      : `${totals}ダブルできます。${rules.max_hands === 1 ? "" : rules.double_after_split ? "スプリット後も可能です。" : "スプリット後はできません。"}`,
    rules.max_hands === 1
      ? "スプリットはできません。"
      : `同じ${rules.split_by === "rank" ? "ランク" : "点数"}の2枚は${rules.max_hands}ハンドまでスプリットできます。スプリットしたAは` +
        `${rules.hit_split_aces ? "ヒットでき" : "1枚だけ配られ"}、再スプリットは${rules.resplit_aces && rules.max_hands > 2 ? "できます" : "できません"}。`,
    {
      all: early,
      ten: `${early}ただしアップカードがAのときは${rules.surrender ? "、ブラックジャックなら全額を失います" : "できません"}。`,
      none: rules.surrender
        ? "ディーラーがブラックジャックでなければ、ベットの半分でサレンダーできます。"
        : "サレンダーはできません。",
    }[rules.early_surrender],
    rules.insurance
      ? "アップカードがAのとき、ベットの半分でインシュランスをかけられます。配当は2対1です。"
      : "インシュランスはありません。",
    rules.stand_on_21 && "21になると自動でスタンドします。",
    rules.charlie > 0 &&
      `バーストせずに${rules.charlie}枚になれば勝ちです（ディーラーがブラックジャックの場合を除く）。`,
  ];
}

/** @type {typeof import("./english.mjs").ENGLISH} */
export const JAPANESE = {
  close: "閉じる",
  checking: "検証しています…",
  comma: "・",
  capitalised: (text) => text,
  settings: {
    title: "設定",
    language: "言語",
    theme: "テーマ",
    auto: "自動",
    light: "ライト",
    dark: "ダーク",
    motion: "動き",
    on: "あり",
    off: "なし",
  },

  table: "テーブル",
  player: (isWatched) => (isWatched ? "プレイヤー" : "あなた"),
  blackjack: "ブラックジャック",
  push: "プッシュ",
  insurance: "インシュランス",
  holeCard: "伏せられたホールカード",
  opponent: (rules) => (rules.opponent === "rival" ? "ライバル" : "ディーラー"),
  card: ([rank, suit]) => `${SUIT_NAMES[suit]}の${rank === "T" ? "10" : rank}`,
  total: (value, isSoft) => `${isSoft ? "ソフト" : ""}${value}`,
  bustWith: (value) => `${value} バースト`,
  box: (number, isMarkedOwn) => `ボックス${number}${isMarkedOwn ? "（あなた）" : ""}`,
  hand: (number) => `ハンド${number}`,
  insuredFor: (amount) => `インシュランス ${chipsText(amount)}`,
  printing: (rules) =>
    rules.opponent === "rival"
      ? ["交互に1枚ずつ", `ライバルは${rules.stand_on}でスタンド`]
      : [
          `ブラックジャックは${rules.natural_pays.replace(":", "対")}`,
          rules.hit_soft_17 ? "ディーラーはソフト17でヒット" : `ディーラーは${rules.stand_on}でスタンド`,
        ],

  game: (number) => `ブラックジャック ゲーム${number}`,
  round: (number) => `ラウンド${number}`,
  roundLabel: "ラウンド",
  roundsTitle: "ラウンド一覧",
  noSuchRound: (typed, first, last) =>
    `ラウンド${typed}はありません。ここにあるのは${first === last ? first : `${first}〜${last}`}です。`,
  printRound: "このラウンドを印刷",
  printAll: "全ラウンドを印刷",
  steps: {
    first: "最初へ",
    back: "1手戻る",
    next: "1手進む",
    last: "結果へ",
    previousRound: "前のラウンド",
    nextRound: "次のラウンド",
  },
  facts: {
    balance: "残高",
    dealt: "日時",
    receipt: "レシート",
    started: "ゲーム開始",
    label: "ラベル",
    house: "ハウスの鍵",
    player: "プレイヤーの鍵",
    origin: "元のレシート（自己申告）",
  },

  statementColumns: ["ベット", "追加", "損益", "払い戻し"],
  balances: (before, after, coversMore) =>
    `開始時 ${chipsText(before)}、終了時 ${chipsText(after)}${coversMore ? "（全ボックスの合計）" : ""}`,
  statement({ boxes, staked, played, insured, hasDoubled, hasSplit, net, isOpen }) {
    if (boxes === 0) return "このラウンドではベットしていません。";
    const raised = hasSplit ? (hasDoubled ? "スプリットとダブル" : "スプリット") : "ダブル";
    return [
      `${boxes > 1 ? `${boxes}つのボックスに計` : ""}${chipsText(staked)}をベットし`,
      insured > 0 && `インシュランスに${chipsText(insured)}`,
      played > staked && `${raised}で${chipsText(played)}に増やし`,
      isOpen ? "ラウンドは進行中です。" : `${resultInJapanese(net)}です。`,
    ]
      .filter(Boolean)
      .join("、");
  },
  tally(rounds, net, isPart) {
    if (rounds === 0) return "終了したラウンドはまだありません。";
    return `${isPart ? "このページの" : ""}${countText(rounds)}ラウンドで${resultInJapanese(net)}です。`;
  },

  events: {
    line: (who, what) => `${who}：${what}`,
    bet: (stakes, isAllOwn) => `${isAllOwn ? "" : "各ボックスの"}ベット：${stakes.map(chipsText).join("、")}`,
    shuffle: "新しいシューをシャッフル",
    refill: "シューが空になり、捨て札で補充",
    disclose: "ハウスがこのシューの秘密の値を公開",
    unreadable: "この行は読み取れません",
    faceDown: "ホールカードを伏せて置く",
    did: {
      deal: totalInBrackets(""),
      up: totalInBrackets("アップカードは"),
      hit: totalInBrackets("ヒット、"),
      double: totalInBrackets("ダブル、"),
      reveal: totalInBrackets("ホールカードは"),
      stand: (_, total) => `${total}でスタンド`,
      split: () => "スプリット",
      surrender: () => "サレンダー",
      insure: () => "インシュランスをかける",
      decline: () => "インシュランスなし",
    },
    settle: (net, why) => `${why}で${net === 0 ? "プッシュ" : `、${resultInJapanese(net)}`}`,
    reasons: {
      totals: ({ ours, theirs }) => `${ours}対${theirs}`,
      natural: ({ net }) => (net > 0 ? "ブラックジャック" : "ディーラーのブラックジャック"),
      player_bust: () => "バースト",
      dealer_bust: ({ rules }) => `${JAPANESE.opponent(rules)}のバースト`,
      both_bust: () => "両者バースト",
      surrender: () => "サレンダー",
      insurance: () => "インシュランス",
      charlie: ({ rules }) => `${rules.charlie}枚のチャーリー`,
    },
  },

  rulesTitle: "ルール",
  rules({ rules, bankroll, min_bet, max_bet }) {
    const cut = cutOf(rules);
    return [
      `${rules.decks}デッキを使い、${cut === 0 ? "毎ラウンド" : `${cut}枚配ったら`}シャッフルします。`,
      ...(rules.opponent === "dealer"
        ? dealerRulesInJapanese(rules)
        : [
            "ライバルと交互に1枚ずつ引き、どちらかがバーストするか、両者がスタンドするまで続けます。スタンドしたあとでも引けます。",
            `ライバルは${rules.stand_on}未満でヒットします。カードはすべて表向き、配当は1対1、両者バーストはプッシュです。`,
          ]),
      rules.boxes > 1 && `ボックスは${rules.boxes}つあります。`,
      !rules.betting && "ベットは常に1チップです。",
      min_bet && `最低ベットは${chipsText(min_bet)}です。`,
      max_bet && `最高ベットは${chipsText(max_bet)}です。`,
      bankroll && `${chipsText(bankroll)}チップから始めます。`,
    ].filter((sentence) => typeof sentence === "string");
  },

  verdict: {
    good: "カードも配当も、すべて正しいものです",
    partial: "プレイと配当は正しいものの、未証明の点があります",
    bad: "この記録には誤りがあります",
    unchecked: "何も検証されていません",
    noRounds: "検証するラウンドがありません",
    goodIn: (range) => `${range}のカードと配当は、すべて正しいものです`,
    range: (first, last) => `ラウンド${first === last ? first : `${first}〜${last}`}`,
    scope: (parts, range, isPart) =>
      `このページは、${range}の${parts.join("、")}を検証しました。${isPart ? "ゲームのほかの部分は見ていません。" : ""}`,
    lacksRound: (round) => `ラウンド${round}のレポートですが、そのラウンドが含まれていません。`,
    parts: { seals: "封印", signatures: "署名", cards: "カード", play: "プレイ", payouts: "配当" },
    seeded: "このゲームのシードは運営者が選んだもので、運営者はすべてのカードを知ることができました。",
    seedWithheld:
      "カード、ルール、ボックスの持ち主は記録のとおりとみなしています。証明に必要なシードは、この先のカードがわかってしまうため含まれていません。",
    undisclosed: (round) => `ラウンド${round}以降のカードは、ハウスがシューを公開するまで証明されません。`,
    stacked: "最初のカードはシャッフルされず、手で積まれたものです。",
    excerpt: (round) => `これはカードを積んだ抜粋で、別のゲームのラウンド${round}だと称しています。`,
    unsealed: "このログには封印がなく、変更されていないことは示せません。",
    openRound: (round) => `ラウンド${round}は進行中で、まだ封印されていません。`,
    leftOut: (round) => `ラウンド${round}は進行中のため、ホールカードを伏せておくために省かれています。`,
    stopped: "そこから先はゲームを追えないため、検証していません。",
    roundUnchecked: "このラウンドは記録のまま表示しています。検証できていない部分があります。",
    makerFound: "このレポートを作ったプログラムが見つけた問題：",
    noCryptography:
      "このブラウザでは、ここで暗号機能を使えません。ページを保存し、最新のブラウザでファイルを開いてください。",
    more: (count) => `ほか${count}件`,
  },
  inRound: (round, text) => `${round > 0 ? `ラウンド${round}` : "ゲームの開始行"}：${text}`,
  dueSteps: {
    shuffle: "新しいシュー",
    reshuffle: "シャッフル",
    deal: "カードの配布",
    hit: "ヒット",
    stand: "スタンド",
    reveal: "ホールカードの公開",
    settle: "精算",
    disclose: "シューの秘密の値の公開",
  },
  faults: {
    wrong_card: (found, due) => `${found}が配られましたが、正しくは${due}です。`,
    wrong_payout(found, due) {
      if (found === due) return "金額は正しいものの、結果の記載が違います。";
      if (found > 0 && due > 0) return `支払いは${chipsText(found)}でしたが、正しくは${chipsText(due)}です。`;
      const [paid, owed] = [found, due].map((net) => (net === 0 ? "プッシュ" : resultInJapanese(net)));
      return `${paid}とされましたが、正しくは${owed}です。`;
    },
    wrong_event: (due) => `ルールどおりの進行ではありません。${due && `正しくは${due}です。`}`,
    unreadable: (line) => `${line}行目を読み取れません。`,
    bad_start: (field) => `「${field}」が欠けているか、不明またはありえない値です。`,
    bad_input: (field) => `「${field}」が欠けているか、ありえない値です。`,
    newer_format: () => "このページより新しいバージョンで作られた記録です。",
    no_start: () => "見つからないため、ルールがわかりません。",
    out_of_order: () => "イベントが欠けているか、順序が違います。",
    cut_short: () => "記録が手の途中で終わっています。",
    too_many_copies: () => "シューにある枚数より多く、同じカードが配られています。",
    illegal_choice: () => "ルールまたは残高が許さない選択です。",
    illegal_bet: () => "リミットまたは残高が許さないベットです。",
    seal_differs: () => "記録が封印と一致しません。あとから変更されています。",
    seal_missing: () => "封印がありません。",
    seal_misplaced: () => "あるはずのない場所に封印または署名があります。",
    signature_false: () => "ハウスの署名がないか、正しくありません。",
    move_not_signed: () => "プレイヤーが署名した手ではありません。",
    weak_key: () => "誰でも署名できてしまう鍵が使われています。",
    secret_false: () => "ハウスの秘密の値が、事前に確定したものと違います。",
  },

  why: {
    title: "なぜこのカード？",
    byMove: (card, move, { place, among }, isSigned) => [
      `ハウスはゲームの前に、すべての手の秘密の値を確定しました。公開された${move}手目の値は、それと一致しています。`,
      isSigned
        ? "プレイヤーがこの手に署名しました。ハウスは署名を事前に知ることも、変えることもできません。"
        : "この手には、プレイヤーのクライアントシードが使われました。",
      `この2つから、候補${among}枚のうち${place}番目が決まります。それが${card}です。`,
    ],
    byShuffle: (card, { shoe, place }, isFair) =>
      `${isFair ? "ハウスが確定していた秘密の値とクライアントシード" : "ゲームのシード"}` +
      `からシュー${shoe}をシャッフルし直すと、${place}枚目は${card}になります。`,
    stacking: "このカードは、シューの上に手で置かれたものです。",
    nothing: "このカードは記録のとおりとみなしています。証明に必要なものがここにはありません。",
    unchecked: "このカードは証明されていません。",
    holeIsNotDrawn: "ホールカードは、まだハウスにもわかりません。1手ごとに引き直され、めくられたときに証明されます。",
    holeIsHidden: "ホールカードは、めくられたあとに説明されます。",
    numbers: "数値を見る",
    commitment: "コミットメント",
    secret: (move) => `秘密の値 ${move}`,
    signature: "プレイヤーの署名",
    clientSeed: "クライアントシード",
    seed: "シード",
    sum: "計算",
  },

  receipt: {
    title: "レシートを確かめる",
    prompt: "ゲームで受け取ったレシートを貼り付けてください。外部には送信されません。",
    none: "レシートが見つかりません。レシートは、数字、コロン、64桁の英数字の並びです。",
    covers: (round) => `このゲームのレシートで、ラウンド${round}を対象に含みます。その後の変更はありません。`,
    tooEarly: (round) =>
      `このゲームのレシートですが、ラウンド${round}が終わる前のものなので、このラウンドは対象外です。`,
    earlier: (round) =>
      `このレシートはラウンド${round}を対象に含みません。このページにある記録より前の時点のものです。`,
    later: (round) =>
      `このページの記録はレシートの時点より前で終わっているため、ラウンド${round}を対象に含むかどうか判断できません。` +
      "--receipt を付けたレポートか、ログ全体を求めてください。",
    vouched: (round) =>
      `このレポートを作ったプログラムによれば、レシートはラウンド${round}を対象に含みます。` +
      "間のラウンドが多すぎるため、このページでは確かめられません。ログ全体があれば確認できます。",
    foreign: (round) =>
      `このレシートはラウンド${round}を対象に含みません。別のゲームのものか、記録が変更されています。`,
    pastFault: (round) => `レシートは記録にありますが、誤りより後にあるため、ラウンド${round}を保証できません。`,
    eventsOnly: "対象はベット、カード、配当です。シードがないため、ルールとボックスの持ち主は確かめられません。",
    signedLater: "ハウスの署名は本物です。別のゲームのものか、この記録からゲームの終わりが欠けています。",
    signedElsewhere: "ハウスの署名は本物です。",
    notSigned: "2つ目のコロンのあとの署名がハウスのものではありません。全体をコピーしたか確認してください。",
  },

  elsewhere: {
    title: "ほかの場所で確かめる",
    why:
      "ページは自分自身を保証できません。送り手がスクリプトを書き換えたかもしれないからです。" +
      "信頼できるテーブルのページにファイルをドロップするか、手元のプログラムでログを検証してください。",
    log: "ログをダウンロード",
    excerpt: "このラウンドをログとしてダウンロード",
    askForLog: "カードを含めてすべてを証明するには、ゲーム全体のログを求めてください。",
    knownKey: "事前に知っている鍵",
  },
  unproved: {
    title: "検証ではわからないこと",
    seed: "シードが公正に選ばれたかどうか。",
    maker: "誰が記録を作ったか。署名はありません。",
    houseKey: "ハウスの鍵が本物かどうか。事前に知っている鍵と比べてください。",
    whoseKey: "プレイヤーの鍵が誰のものか。",
    seeds: "クライアントシードと選択がプレイヤー自身のものかどうか。そうでなければ、ハウスはカードを選べます。",
    refusal: "ハウスがすべての手に応じたかどうか。拒否された手は記録に残りません。",
    knewShoe: "ハウスがシューの中身を利用しなかったかどうか。この旧形式のゲームでは、ハウスは中身を知っていました。",
    before: "このページでは、最初のラウンドより前の残高とシューの状態。記録のとおりとみなしています。",
  },
};
