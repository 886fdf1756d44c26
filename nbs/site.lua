-- nbdev's "source" links need a repository address; without one they lead nowhere.
function Para(para)
  local first = para.content[1]
  if first and (first.target or ""):match("^/blob/") then
    return {}
  end
end

-- The home page is also README.md, which lies one folder above the notebooks.
function Link(link)
  if FORMAT ~= "html" and link.target:match("%.ipynb") and not link.target:match("^http") then
    link.target = "nbs/" .. link.target:gsub("^%./", "")
  end
  return link
end

-- Quarto loads jQuery and RequireJS from the network for any HTML output. Ours need neither.
function Meta(meta)
  if meta["header-includes"] then
    meta["header-includes"] = meta["header-includes"]:filter(function(blocks)
      local text = blocks[1] and blocks[1].text or blocks.text or ""
      return not text:match("requirejs")
    end)
  end
  return meta
end
