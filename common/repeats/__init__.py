"""Makes every form safe to send twice.

The first request claims a `SentForm` row and acts. A repeat gets that request's redirect and cookies, so a browser that
threw the first answer away still gets its session. After Back, an error or a download, the same form acts afresh.
`tests/solitaire_site/test_every_form.py` sends every form twice.
"""
