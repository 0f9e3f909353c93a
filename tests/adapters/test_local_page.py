import aiohttp

from tests.support.process import BotProcess


async def address(bot):
    return (await bot.says("http://127.0.0.1")).rpartition(" ")[2]


async def test_requests_from_other_sites_and_broken_ones_are_refused(tmp_path):
    async with (
        BotProcess(tmp_path, LOCAL_PORT=0) as bot,
        aiohttp.ClientSession(url := await address(bot)) as client,
    ):

        async def post(body=None, **headers):
            return (
                await client.post("/posts", json=body or {"name": "Ann", "text": "/help"}, headers=headers)
            ).status

        assert await post() == await post(Origin=url.rstrip("/")) == 200
        assert (
            await post(Origin="http://other.example")
            == await post(Origin="null")
            == await post(Host="other.example")
            == 403
        )
        assert (await client.get("/posts", headers={"Host": "other.example"})).status == 403
        assert await post({"name": 5}) == 400
        assert (await client.post("/posts", data="name=Ann")).status == 415
