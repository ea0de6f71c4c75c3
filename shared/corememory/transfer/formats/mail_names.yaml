# What mail programs call things in their users' languages. Case does not count.

# Gmail's labels, and the names of folders.
sent: [sent, sent mail, sent items, sent messages, gesendet, gesendete elemente, gesendete objekte, envoyé,
  envoyés, messages envoyés, éléments envoyés, enviado, enviados, enviadas, elementos enviados, itens enviados,
  inviati, inviato, posta inviata, verzonden, verzonden berichten, verzonden items, skickat, skickade, sendt,
  lähetetyt, wysłane, odeslané, odeslaná pošta, elküldött, elküldött levelek, trimise, gönderilmiş postalar,
  gönderildi, отправленные, надіслані, 送信済み, 送信済みメール, 已发送, 已发邮件, 寄件備份, 보낸편지함]
discarded: [spam, trash, bin, papierkorb, corbeille, papelera, lixeira, lixo, cestino, prullenbak, papperskorg,
  papperskorgen, skräppost, papirkurv, søppelpost, roskakori, roskaposti, kosz, koš, kôš, kuka, coș de gunoi,
  çöp kutusu, корзина, спам, кошик, ゴミ箱, 迷惑メール, 已删除邮件, 垃圾邮件, 垃圾桶, 垃圾郵件, 휴지통, 스팸함]

# What stands before the colon in a subject. `VS` marks a reply in Finnish, and a forward in Danish.
forward: [fw, fwd, wg, tr, rv, i, enc, pd, vs, vb, vl, fs, doorst, redir., videresend, továbbítás, ilt, i̇lt,
  пересл, πρθ, 転送, 转发, 轉寄, 轉發, 전달]
reply: [re, aw, sv, r, rif, res, antw, odp, ynt, vá, отв, ответ, απ, 返信, 回复, 答复, 回覆, 답장, 회신]
