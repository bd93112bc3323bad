// All that the table says in Japanese, beyond what a report does. A language model wrote it.
import { chipsText, countText } from "../../store/report/assets/amounts.mjs";

/** @type {typeof import("./english.mjs").TABLE_ENGLISH} */
export const TABLE_JAPANESE = {
  welcome: "テーブルを選びましょう。",
  promise: "カードも配当も、その場でブラウザが検証します。アカウントは不要、お金は賭けません。",
  tables: "テーブル",
  stakes: ({ rules, min_bet = 100, max_bet }) =>
    rules.betting ? `ベット ${chipsText(min_bet)}〜${max_bet ? chipsText(max_bet) : ""}` : "ベットなし",
  summary(rules) {
    if (rules.opponent === "rival")
      return `${rules.stand_on}でスタンドするライバルと、表向きのカードを交互に引きます。`;
    const extras = [
      rules.double !== "none" && (rules.double === "any" ? "ダブル" : `ダブル（${rules.double.replace("-", "〜")}）`),
      rules.max_hands > 1 && "スプリット",
      (rules.surrender || rules.early_surrender !== "none") && "サレンダー",
      rules.insurance && "インシュランス",
    ].filter(Boolean);
    return (
      `${rules.decks}デッキ${rules.hole_card ? "" : "、ホールカードなし"}。ブラックジャックは${rules.natural_pays.replace(":", "対")}。` +
      (extras.length ? `${extras.join("、")}あり。` : "ヒットかスタンドだけ。")
    );
  },
  edge(edge) {
    const share = Math.abs(100 * edge).toFixed(2);
    return `${edge < 0 ? "あなたが有利" : "ハウスエッジ"} ${share}%：ハウスの計算では、最善のプレイでベット100につき${share}の${edge < 0 ? "勝ち" : "負け"}です。`;
  },
  play: "プレイ",
  playFor: (stake) => `${chipsText(stake)}をベットしてプレイ`,
  allRules: "ルールをすべて見る",
  serverLabel: "サーバーのアドレス",
  connect: "接続",
  newKey: "このハウスの鍵が以前と違います。なりすましの可能性があります。プレイの前に運営者に確認してください。",
  keyBefore: "以前",
  keyNow: "現在",
  trustKey: "新しい鍵を信頼する",
  yourGames: "あなたのゲーム",
  allGames: (count) => `${count}件すべて表示`,
  roundCount: (count) => `${countText(count)}ラウンド`,
  states: { open: "あなたの番", between: "", over: "終了", stopped: "ハウスの不正により中止" },
  goOn: "続ける",
  checkTitle: "ログやレポートを検証",
  checkText: "このページのどこかにドロップしてください。ここで検証され、外部には送信されません。",
  chooseFile: "ファイルを選ぶ",
  ownCopyTitle: "自分のコピーを持つ",
  ownCopyText:
    "このページはハウスが配信しており、ハウスは書き換えることができます。1つのファイルなので、どのサーバーにも接続できます。ハウスを信頼できないときは、信頼できる別のサーバーから保存してください。",
  isOwnCopy: "これは保存されたページです。保存元が信頼できる場合にだけ信頼できます。",
  savePage: "このページを保存",

  allTables: "テーブル一覧",
  toTable: "テーブルへ",
  controls: "あなたの手",
  actions: {
    hit: "ヒット",
    stand: "スタンド",
    double: "ダブル",
    split: "スプリット",
    surrender: "サレンダー",
    insure: "保険をかける",
    decline: "保険なし",
  },
  keys: (keys) => `キー：${keys.join("、")}`,
  deal: "ディール",
  bet: "ベット",
  betOn: (box) => `${box}のベット`,
  addChip: (chip) => `${chip}を追加`,
  clear: "クリア",
  objections: {
    not_whole: () => "ベットは整数で入力してください。",
    no_bet: () => "先にベットしてください。",
    below_min: ({ least }) => `最低ベットは${chipsText(least)}です。`,
    above_max: ({ most }) => `最高ベットは${chipsText(most)}です。`,
    above_balance: ({ balance }) => `残高は${chipsText(balance)}です。`,
  },
  balance: "残高",
  soFar: "通算",
  upCard: ([rank]) => `アップカード${"TJQK".includes(rank) ? 10 : rank}`,
  position: (ours, theirs) => `${ours} 対 ${theirs}`,
  at: (where, what) => `【${where}】${what}`,
  insuranceOffer: (cost) => `インシュランス（${chipsText(cost)}）をかけますか？`,
  insurancePays: "ディーラーがブラックジャックなら配当は2対1",
  result: (net, cause) =>
    `${cause && `${cause}、`}${net === 0 ? "プッシュ" : `${chipsText(net)}の${net > 0 ? "勝ち" : "負け"}`}`,
  causes: {
    blackjack: "ブラックジャック",
    dealerBlackjack: "ディーラーがブラックジャック",
    bust: "バースト",
    bothBust: "両者バースト",
    busts: (who) => `${who}がバースト`,
  },
  account: (staked, net, returned) =>
    `ベット ${chipsText(staked)}・${net < 0 ? "負け" : "勝ち"} ${chipsText(net)}・払い戻し ${chipsText(returned)}`,
  endings: { out_of_chips: "チップがなくなりました。", out_of_secrets: "このゲームは上限の64,000手に達しました。" },
  newGame: "新しいゲーム",

  rules: "ルール",
  rounds: "履歴",
  log: "ログを保存",
  shareShort: "共有",
  share: "観戦リンク",
  shareText: "このリンクを知っている人は、ゲームをライブで観戦し、全ラウンドを見られます。プレイはできません。",
  linkIsLocal:
    "このリンクはこの端末でしか開けません。ほかの人と共有するには、その人から届くアドレスでページを開いてください。",
  watchLink: "リンク",
  copy: "リンクをコピー",
  copied: "コピーしました。",
  watching: "観戦中",
  live: "ライブ",

  checked: "検証済み",
  allChecked: "このゲームのここまでのカードと配当は、すべてこのブラウザが検証しました。",
  aboutProof: "レシートと、証明されないこと",
  proofLimits:
    "ハウスは手を拒否できますが、カードを予知することも変えることもできません。ハウスが配信するページはハウスのプログラムです。" +
    "信頼できる人から入手したコピーやターミナルなら、ハウスを信頼する必要はありません。",

  silence: "ハウスから応答がありません。再試行しています…",
  houseIsFalse: "ハウスが不正な応答をしました。プレイを中止します。",
  cannotGoOn: "続けられません",
  evidence: "証拠をダウンロード",
  evidenceShort: "証拠",
  evidenceUse: "証拠は、このページにドロップするか、次のコマンドで誰でも検証できます。",
  tryAgain: "もう一度試す",
  troubles: {
    false_answer: "",
    other_game: "求めたものとは鍵、ルール、またはリミットの違うゲームが返されました。",
    rewrote: "ハウスのログが、あなたに署名したものと違います。証拠はハウスのログで、あなたのログは「履歴」にあります。",
    garbled: "ハウスの応答が壊れていたため、表示していません。",
    lost_moves: "ハウスのログに、あなたに署名したはずの手がありません。",
    refused: "署名済みの正当な手をハウスが拒否しています。この場面で選べるのは、その手だけです。",
    unreachable: "サーバーに接続できません。",
    not_a_house: "そのアドレスはブラックジャックのサーバーではないようです。",
    declined: "ハウスに断られました。",
    cannot_store:
      "このブラウザにゲームを保存できないため、プレイできません。同じ場面で2つの手に署名するおそれがあるからです。" +
      "サイトデータの保存を許可するか、空き容量を増やしてください。",
    bad_link: "リンクが途中で切れているようです。もう一度送ってもらってください。",
    not_here: "このブラウザにはそのゲームがありません。ゲームは、始めたブラウザでだけ続けられます。",
    failed: "ブラウザでエラーが起きました。",
    copy_damaged: "このブラウザに保存されたゲームが壊れています。",
    not_a_log: "ログでもレポートでもないファイルです。データベースなら blackjack export でログを書き出してください。",
    too_large: "ファイルが64 MBを超えています。blackjack verify で検証してください。",
  },
};
